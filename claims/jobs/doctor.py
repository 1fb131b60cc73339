"""Checks of Redis, the workers and the periodic work."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings

from claims.jobs import queues
from claims.jobs.models import PeriodicTask
from claims.jobs.readiness import live_workers, require_database
from verifact.diagnosis import Diagnosis, Health
from verifact.errors import UnavailableError

_found = partial(Diagnosis, "Jobs")


def checks(*, live: bool) -> Iterator[Diagnosis]:
    yield _redis()
    try:
        require_database()
    except UnavailableError:
        return
    if settings.VERIFACT_SERVER_MODE and (workers := live_workers()):
        yield _found("Workers", Health.OK, f"{workers} running")
    elif settings.VERIFACT_SERVER_MODE:
        yield _found("Workers", Health.FAILED, "none is running", "Run `verifact worker`.")
    for task in PeriodicTask.objects.exclude(last_error=""):
        detail = f"{task.name} last failed with {task.last_error}"
        yield _found("Periodic work", Health.WARNING, detail, "See the log.")


def _redis() -> Diagnosis:
    if not settings.VERIFACT_SERVER_MODE:
        return _found("Redis", Health.OFF, "checks run inside `verifact serve`")
    if queues.is_reachable():
        return _found("Redis", Health.OK, "answers")
    remedy = "Check REDIS_URL, and that the server is running."
    return _found("Redis", Health.FAILED, "does not answer", remedy)
