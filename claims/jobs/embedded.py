"""The worker thread of the embedded mode."""

import logging
import threading

from django.db import close_old_connections, connection

from accounts import pauses
from claims.jobs.dispatch import work_waiting
from claims.jobs.runner import run_check
from claims.models import Check

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0


class EmbeddedWorker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="verifact-worker", daemon=True)
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            work_waiting.clear()
            try:
                was_busy = self._run_next()
            except Exception:
                logger.exception("The worker could not run the next check.")
                close_old_connections()
                was_busy = False
            if not was_busy:
                work_waiting.wait(POLL_SECONDS)
        connection.close()

    def stop(self) -> None:
        """Returns once the check in hand has ended."""
        self._stopping.set()
        work_waiting.set()
        self.join()

    def _run_next(self) -> bool:
        if pauses.is_paused(pauses.CHECKING):
            return False
        queued = Check.objects.filter(status=Check.Status.QUEUED).order_by("priority", "id")
        check_id = queued.values_list("pk", flat=True).first()
        if check_id is not None:
            run_check(check_id)
        return check_id is not None
