"""A worker process of the server mode. It never forks, so its models stay loaded and sound."""

import logging
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from datetime import timedelta

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models.functions import Now
from redis import RedisError
from rq import SimpleWorker
from rq.timeouts import TimerDeathPenalty

from claims.jobs import calls, queues
from claims.jobs.dispatch import announce_queued
from claims.jobs.models import PRESENCE_SECONDS, Worker
from claims.jobs.runner import run_next
from claims.jobs.scheduler import Scheduler
from claims.jobs.stopping import finish_or_hand_back
from evidence.runtime import get_models

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2.0
# RQ listens for 15 seconds less than this, and then reports that it is alive.
_WORKER_TTL = 30

stopping = threading.Event()
_checking = threading.Lock()


def work() -> None:
    """Returns once `stopping` is set and the check in hand has ended or been handed back."""
    calls.has_models.set()
    presence = _Presence()
    scheduler = Scheduler(on_tick=presence.report)
    scheduler.start()
    # Calls have their own listener: someone is waiting, and a check may take minutes.
    for name in (queues.CHECKS, queues.CALLS):
        threading.Thread(target=_listen, args=(name,), name=f"verifact-{name}", daemon=True).start()
    standby = threading.Thread(target=_stand_by, name="verifact-standby", daemon=True)
    standby.start()
    stopping.wait()
    scheduler.stop()
    presence.leave()
    finish_or_hand_back(standby)


def take_next() -> bool:
    """The RQ job. Returns whether there was a check to run."""
    with _checking:
        was_busy = not stopping.is_set() and run_next(on_stuck=_start_again)
    if was_busy:
        with suppress(DatabaseError):
            announce_queued()
    # As after a request: an idle connection would not survive a restart of the database.
    connection.close()
    return was_busy


class _Listener(SimpleWorker):
    """RQ's worker that does not fork, made fit to run in a thread."""

    death_penalty_class = TimerDeathPenalty
    max_connection_wait_time = 5.0

    def _install_signal_handlers(self) -> None:
        """Signals belong to the main thread."""

    def subscribe(self) -> None:
        """RQ's remote commands are not used: a check is cancelled through its row."""


def listener_on(name: str) -> SimpleWorker:
    queue = queues.get_queue(name, patience=_WORKER_TTL)
    return _Listener(
        [queue], connection=queue.connection, serializer=queue.serializer, worker_ttl=_WORKER_TTL
    )


def _listen(name: str) -> None:
    while not stopping.is_set():
        try:
            listener_on(name).work(logging_level="WARNING")
        except RedisError as error:
            logger.warning("Redis cannot be reached: %s", error)
        stopping.wait(RETRY_SECONDS)


def _stand_by() -> None:
    """While Redis is down, the database says what there is to do. Ends with the last check."""
    while not stopping.is_set():
        if queues.is_reachable() or not take_next():
            stopping.wait(RETRY_SECONDS)
    with _checking:
        return


def _start_again() -> None:
    """Code that hangs outside Python can only be stopped with its process."""
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


class _Presence:
    def __init__(self) -> None:
        self._name = f"{socket.gethostname()}:{os.getpid()}"
        self._next_at = 0.0

    def report(self) -> None:
        if time.monotonic() < self._next_at:
            return
        loaded = [role for role, model in get_models().by_role().items() if model.is_loaded]
        Worker.objects.update_or_create(
            name=self._name, defaults={"seen_at": Now(), "loaded_models": loaded}
        )
        Worker.objects.filter(seen_at__lt=Now() - timedelta(hours=1)).delete()
        self._next_at = time.monotonic() + PRESENCE_SECONDS

    def leave(self) -> None:
        with suppress(DatabaseError):
            Worker.objects.filter(name=self._name).delete()
