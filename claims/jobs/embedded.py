"""The worker thread of the embedded mode."""

import threading

from django.db import connection

from claims.jobs.dispatch import work_waiting
from claims.jobs.runner import run_next

POLL_SECONDS = 1.0


class EmbeddedWorker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="verifact-worker", daemon=True)
        self._stopping = threading.Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            work_waiting.clear()
            if not run_next(on_stuck=self._replace):
                work_waiting.wait(POLL_SECONDS)
        connection.close()

    def stop(self, *, wait: bool = True) -> None:
        """The thread ends with the check in hand."""
        self._stopping.set()
        work_waiting.set()
        if wait:
            self.join()

    def _replace(self) -> None:
        # A thread cannot be killed, but the queue need not wait for it.
        self._stopping.set()
        EmbeddedWorker().start()
