"""Get a check's end from the caller's side."""

import time

from accounts import pauses
from claims.jobs import calls
from claims.jobs.runner import run_check
from claims.jobs.sweeper import recover_lapsed
from claims.models import Check
from verifact.errors import PausedError

POLL_SECONDS = 0.05
RECOVERY_SECONDS = 2.0


def wait_for(check: Check, *, seconds: float = float("inf")) -> Check:
    """The check once it has ended, or as it stands when the time is up."""
    deadline = time.monotonic() + seconds
    still_open = Check.objects.filter(pk=check.pk, status__in=Check.OPEN)
    while still_open.exists() and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
    return Check.objects.get(pk=check.pk)


def run_now(check: Check) -> Check:
    """Run the check in this process, unless a worker got to it first."""
    if pauses.is_paused(pauses.CHECKING):
        raise PausedError("Checking is paused. An admin can resume it.")
    calls.has_models.set()
    run_check(check.pk)
    while (check := wait_for(check, seconds=RECOVERY_SECONDS)).is_open:
        # Its worker may have died, and there may be no other to sweep up.
        recover_lapsed()
        run_check(check.pk)
    return check
