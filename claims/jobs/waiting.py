"""Get a check's end from the caller's side."""

import time

from claims.jobs.runner import run_check
from claims.models import Check

POLL_SECONDS = 0.05


def wait_for(check: Check, *, seconds: float = float("inf")) -> Check:
    """The check once it has ended, or as it stands when the time is up."""
    deadline = time.monotonic() + seconds
    still_open = Check.objects.filter(pk=check.pk, status__in=Check.OPEN)
    while still_open.exists() and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    return Check.objects.get(pk=check.pk)


def run_now(check: Check) -> Check:
    """Run the check in this process, unless a worker got to it first."""
    run_check(check.pk)
    return wait_for(check)
