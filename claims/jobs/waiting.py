"""Get a check's end from the caller's side."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from accounts import pauses
from claims.jobs import calls
from claims.jobs.runner import run_check
from claims.jobs.sweeper import recover_lapsed
from claims.models import Check
from verifact.errors import OverloadedError, PausedError

MAX_WAITING = 24
"""Of a web process's 32 threads. The others are kept for pages and probes."""
SHORTEST_POLL_SECONDS = 0.03
LONGEST_POLL_SECONDS = 1.0
RECOVERY_SECONDS = 2.0

_places = threading.BoundedSemaphore(MAX_WAITING)


@contextmanager
def place_to_wait() -> Iterator[None]:
    """Take it before the check is stored, so that a refusal leaves nothing behind."""
    if not _places.acquire(blocking=False):
        message = "The desk is busy: too many callers are waiting for a result. Try again shortly."
        raise OverloadedError(message, retry_after=5)
    try:
        yield
    finally:
        _places.release()


def wait_for(check: Check, *, seconds: float = float("inf")) -> Check:
    """The check once it has ended, or as it stands when the time is up."""
    started = time.monotonic()
    still_open = Check.objects.filter(pk=check.pk, status__in=Check.OPEN)
    while still_open.exists() and (waited := time.monotonic() - started) < seconds:
        # Many callers who all asked often would take the processor from the check itself.
        time.sleep(min(max(waited / 20, SHORTEST_POLL_SECONDS), LONGEST_POLL_SECONDS))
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
