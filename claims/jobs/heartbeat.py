"""Keep a lease alive while its check runs, and end the check at its deadline."""

import logging
import threading
import time
from collections.abc import Callable

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from claims.jobs.lease import Lease, LeaseLostError

logger = logging.getLogger(__name__)

BEATS_A_LEASE = 6
GRACE_SECONDS = 60.0
"""How long past its deadline a check may take to notice, before it counts as stuck."""


class Heartbeat(threading.Thread):
    """A thread of its own, because one stage can be silent for longer than a lease lasts."""

    def __init__(self, lease: Lease, on_stuck: Callable[[], None] | None = None) -> None:
        super().__init__(name="verifact-heartbeat", daemon=True)
        self._lease = lease
        self._on_stuck = on_stuck
        self._ended = threading.Event()
        self.extend_deadline()

    def extend_deadline(self) -> None:
        """Each claim of a check has the whole time."""
        self._deadline = time.monotonic() + settings.VERIFACT_JOB_DEADLINE_SECONDS

    def end(self) -> None:
        self._ended.set()

    def run(self) -> None:
        interval = settings.VERIFACT_JOB_LEASE_SECONDS / BEATS_A_LEASE
        while not self._ended.wait(min(interval, max(self._seconds_left(), 0.2))):
            if not self._beat():
                break
        is_stuck = not self._ended.wait(max(self._seconds_left(), 0) + GRACE_SECONDS)
        if is_stuck and self._on_stuck:
            logger.error("Check %s is stuck, and its worker is replaced.", self._lease.check_id)
            self._on_stuck()

    def _seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def _beat(self) -> bool:
        """Whether the lease may still be held."""
        try:
            if self._seconds_left() > 0:
                self._lease.renew()
                return True
            limit = settings.VERIFACT_JOB_DEADLINE_SECONDS
            self._lease.finish("timed_out", f"The check passed its deadline of {limit} seconds.")
        except LeaseLostError:
            pass
        except DatabaseError as error:
            logger.warning("The lease on check %s was not renewed: %s", self._lease.check_id, error)
            return True
        finally:
            connection.close()
        return False
