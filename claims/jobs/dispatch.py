"""Tell a worker that checks are waiting.

A job in Redis says only "take the next check". Which one is next is read from the database at that
moment, so order and fairness hold however the jobs were queued, lost or repeated.
"""

import logging
import threading
import time

from django.conf import settings

from claims.jobs import queues
from claims.models import Check

logger = logging.getLogger(__name__)

MAX_WAITING_JOBS = 200
QUIET_SECONDS = 5.0

work_waiting = threading.Event()
_quiet_until = 0.0


def dispatch(check: Check) -> None:
    """Never fails: a check that no worker hears of is announced again by the sweeper."""
    _announce(1, less_those_waiting=False)


def announce_queued() -> None:
    """Make sure that there is a job for each check that waits."""
    queued = Check.objects.filter(status=Check.Status.QUEUED)[:MAX_WAITING_JOBS].count()
    if queued:
        _announce(queued, less_those_waiting=True)


def _announce(checks: int, *, less_those_waiting: bool) -> None:
    global _quiet_until
    work_waiting.set()
    if not settings.VERIFACT_SERVER_MODE or time.monotonic() < _quiet_until:
        return
    from redis import RedisError

    try:
        queue = queues.get_queue(queues.CHECKS)
        waiting = queue.count
        wanted = checks - waiting if less_those_waiting else checks
        for _ in range(min(wanted, MAX_WAITING_JOBS - waiting)):
            # The lease keeps the deadline, so RQ keeps none.
            queue.enqueue(
                "claims.jobs.worker.take_next", job_timeout=-1, result_ttl=0, failure_ttl=60
            )
    except RedisError as error:
        # Or a large batch would wait for the same time-out once for each row.
        _quiet_until = time.monotonic() + QUIET_SECONDS
        logger.warning("Redis cannot be reached, so checks may start late: %s", error)
