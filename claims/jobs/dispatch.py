"""Tell a worker that a check is waiting."""

import threading

from claims.models import Check

work_waiting = threading.Event()


def dispatch(check: Check) -> None:
    work_waiting.set()
