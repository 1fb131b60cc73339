"""Rates, rests and call counts of outside services, shared by all workers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from time import sleep

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts import audit, pauses
from accounts.models import Actor
from sources.search.errors import (
    BadKeyError,
    BadQueryError,
    NotCalledError,
    ProviderError,
    QuotaError,
    SlowDownError,
)
from sources.search.models import ProviderState, ProviderUsage
from sources.search.types import Service

FAILURES_BEFORE_REST = 5
TRUSTED_SECONDS = 600
FIRST_REST_SECONDS = 30
LONGEST_FAILURE_REST_SECONDS = 900
BAD_KEY_REST_SECONDS = 900
QUOTA_REST_SECONDS = 3600
LONGEST_REST_SECONDS = 31 * 86_400
UNSTATED_WAIT_SECONDS = 1
SHORT_WAIT_SECONDS = 5
"""A Retry-After up to this long is waited for; a longer one sends the query elsewhere."""


@contextmanager
def metered(service: Service) -> Iterator[None]:
    """Around one call: waits for its turn, and records how it went."""
    take_turn(service)
    try:
        yield
    except ProviderError as error:
        record_failure(service, error)
        raise
    record_success(service)


def is_paused(service: Service) -> bool:
    return pauses.is_paused(pauses.provider(service.name))


def has_just_answered(service: Service) -> bool:
    lately = timezone.now() - timedelta(seconds=TRUSTED_SECONDS)
    healthy = ProviderState.objects.filter(failures_in_a_row=0, last_success_at__gt=lately)
    return healthy.filter(name=service.name).exists()


def take_turn(service: Service, *, unless: Callable[[], bool] = lambda: False) -> None:
    """Wait until a call may start, and count it. Raises NotCalledError if none may.

    `unless` is asked after the wait, and can still call it off.
    """
    if is_paused(service):
        raise NotCalledError(f"{service.title} is paused.")
    if wait := _book(service):
        sleep(wait)
        # Another worker may have been told to wait in the meantime.
        sleep(_rest_left(ProviderState.objects.get(name=service.name)))
    if unless():
        raise NotCalledError(f"The call to {service.title} was called off.")
    count(service, "calls")


@transaction.atomic
def record_success(service: Service) -> None:
    state = _locked_state(service)
    state.failures_in_a_row = 0
    state.last_success_at = timezone.now()
    state.save()


@transaction.atomic
def record_failure(service: Service, error: ProviderError) -> None:
    state = _locked_state(service)
    count(service, "failures")
    if isinstance(error, BadQueryError):
        return
    state.failures_in_a_row += 1
    state.last_error, state.last_error_code = error.message, error.code
    if rest := min(_rest_after(error, state.failures_in_a_row), LONGEST_REST_SECONDS):
        until = timezone.now() + timedelta(seconds=rest)
        state.resting_until = max(until, state.resting_until or until)
    state.save()


def end_rest(name: str, *, actor: Actor) -> None:
    """Call the service again, as after buying credits. Its own Retry-After still stands."""
    resting = ProviderState.objects.filter(name=name, resting_until__gt=timezone.now())
    if resting.exclude(last_error_code=SlowDownError.code).update(resting_until=None):
        audit.record(actor, "provider.rest_ended", provider=name)


def count(service: Service, column: str) -> None:
    today = timezone.now().astimezone(UTC).date()
    usage, _ = ProviderUsage.objects.get_or_create(provider=service.name, day=today)
    ProviderUsage.objects.filter(pk=usage.pk).update(**{column: F(column) + 1})


@transaction.atomic
def _book(service: Service) -> float:
    """Seconds until the caller's turn, by the generic cell rate algorithm."""
    state = _locked_state(service)
    now = timezone.now()
    earliest = now + timedelta(seconds=_rest_left(state))
    burst = max(min(service.burst, service.per_minute // 2), 1)
    interval = timedelta(minutes=1) / (service.per_minute - burst + 1)
    booked_until = max(state.booked_until or earliest, earliest)
    wait = (max(booked_until - interval * (burst - 1), earliest) - now).total_seconds()
    if wait > max(service.patience, (earliest - now).total_seconds()):
        raise NotCalledError(
            f"{service.title} is at its limit of {service.per_minute} calls a minute."
        )
    state.booked_until = booked_until + interval
    state.save()
    return wait


def _rest_left(state: ProviderState) -> float:
    now = timezone.now()
    until: datetime = state.resting_until or now
    left = max((until - now).total_seconds(), 0.0)
    if left > SHORT_WAIT_SECONDS:
        when = f"{until.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
        raise NotCalledError(f"{state.last_error} It will not be called before {when}.")
    return left


def _rest_after(error: ProviderError, failures: int) -> float:
    if isinstance(error, QuotaError):
        return error.retry_after or QUOTA_REST_SECONDS
    if isinstance(error, BadKeyError):
        return BAD_KEY_REST_SECONDS
    asked = (error.retry_after or UNSTATED_WAIT_SECONDS) if isinstance(error, SlowDownError) else 0
    if failures < FAILURES_BEFORE_REST:
        return asked
    doubled = FIRST_REST_SECONDS << min(failures - FAILURES_BEFORE_REST, 10)
    return max(asked, min(doubled, LONGEST_FAILURE_REST_SECONDS))


def _locked_state(service: Service) -> ProviderState:
    digest = salted_hmac("provider", service.set_up, algorithm="sha256").hexdigest()
    state, _ = ProviderState.objects.select_for_update().get_or_create(name=service.name)
    if state.set_up_digest != digest:
        return ProviderState(
            name=service.name, set_up_digest=digest, booked_until=state.booked_until
        )
    return state
