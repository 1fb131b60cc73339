"""Allowances that hold across all processes."""

import math
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import RateWindow
from verifact.errors import RateLimitedError

_PERIODS = {60: "a minute", 3600: "an hour", 86400: "a day"}


class Allowance(NamedTuple):
    limit: int
    seconds: int

    def __str__(self) -> str:
        return f"{self.limit} {_PERIODS.get(self.seconds, f'in {self.seconds} seconds')}"


@transaction.atomic
def spend(key: str, *allowances: Allowance, cost: int = 1) -> None:
    """Use up `cost` from each allowance of `key`, or from none and raise RateLimitedError."""
    now = timezone.now()
    # The longest first, so that Retry-After is the whole wait.
    for allowance in sorted(allowances, key=lambda each: -each.seconds):
        ends_at = now + timedelta(seconds=allowance.seconds)
        # Keys hold readers' addresses, which are not stored.
        hidden = salted_hmac("rate", f"{key}:{allowance.seconds}", algorithm="sha256").hexdigest()
        window, _ = RateWindow.objects.select_for_update().get_or_create(
            key=hidden, defaults={"ends_at": ends_at}
        )
        if window.ends_at <= now:
            window.used, window.ends_at = 0, ends_at
        if window.used + cost > allowance.limit:
            wait = math.ceil((window.ends_at - now).total_seconds())
            raise RateLimitedError(
                f"The limit is {allowance}. Try again in {wait} seconds.", retry_after=wait
            )
        window.used += cost
        window.save()


def forget_ended_windows() -> None:
    RateWindow.objects.filter(ends_at__lt=timezone.now()).delete()
