"""Run the periodic tasks. Any number of processes may do so; each turn goes to one of them."""

import logging
import secrets
import threading
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from claims.jobs.models import PeriodicTask

logger = logging.getLogger(__name__)

TICK_SECONDS = 1.0
SWEEP_SECONDS = 5
NEED_MODELS = frozenset({"evidence.index.embedding.embed_large_backlogs"})


class Scheduler(threading.Thread):
    """Each task runs in a thread of its own, so that a slow one delays no other."""

    def __init__(
        self,
        tasks: Mapping[str, int] | None = None,
        *,
        has_models: bool = True,
        on_tick: Callable[[], None] = lambda: None,
    ) -> None:
        super().__init__(name="verifact-scheduler", daemon=True)
        sweeping = min(SWEEP_SECONDS, settings.VERIFACT_JOB_LEASE_SECONDS // 2)
        every = {"claims.jobs.sweeper.sweep": sweeping, **settings.VERIFACT_PERIODIC_TASKS}
        chosen = every if tasks is None else tasks
        self._tasks = {n: chosen[n] for n in chosen if has_models or n not in NEED_MODELS}
        self._on_tick = on_tick
        self._running: dict[str, threading.Thread] = {}
        self._stopping = threading.Event()

    def run(self) -> None:
        is_failing = False
        while not self._stopping.is_set():
            try:
                self._on_tick()
                self.tick()
                is_failing = False
            except DatabaseError as error:
                if not is_failing:
                    logger.warning("Periodic work waits for the database: %s", error)
                is_failing = True
                connection.close()
            self._stopping.wait(TICK_SECONDS)
        connection.close()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def tick(self) -> list[threading.Thread]:
        """Start the tasks that are due, and return their threads."""
        self._running = {turn: each for turn, each in self._running.items() if each.is_alive()}
        # A task is held while it runs. If this process dies, it falls due when the hold ends.
        hold = _from_now(settings.VERIFACT_JOB_LEASE_SECONDS)
        PeriodicTask.objects.filter(turn__in=list(self._running)).update(due_at=hold)
        waiting = PeriodicTask.objects.filter(due_at__gt=Now()).values_list("name", flat=True)
        started = []
        for name in self._tasks.keys() - set(waiting):
            PeriodicTask.objects.get_or_create(name=name)
            turn = secrets.token_hex(16)
            if PeriodicTask.objects.filter(name=name, due_at__lte=Now()).update(
                turn=turn, due_at=hold
            ):
                thread = threading.Thread(target=self._perform, args=(name, turn), daemon=True)
                thread.start()
                started.append(thread)
                self._running[turn] = thread
        return started

    def _perform(self, name: str, turn: str) -> None:
        problem = ""
        try:
            import_string(name)()
        except Exception as error:
            logger.exception("The periodic task %s failed.", name)
            problem = f"{type(error).__name__}: {error}"
            connection.close()
        try:
            PeriodicTask.objects.filter(turn=turn).update(
                turn="", due_at=_from_now(self._tasks[name]), finished_at=Now(), last_error=problem
            )
        except DatabaseError as error:
            logger.warning("The end of the periodic task %s was not recorded: %s", name, error)
        finally:
            connection.close()


def _from_now(seconds: int) -> Any:
    # The database's clock, which all machines share.
    return Now() + timedelta(seconds=seconds)
