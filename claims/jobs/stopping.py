"""End a process that runs checks, without losing the one in hand."""

import logging
import os
import signal
import sys
import threading
from contextlib import suppress

from django.db import Error as DatabaseError

from claims.jobs.lease import LeaseLostError
from claims.jobs.runner import leases_in_hand

PATIENCE_SECONDS = 8.0
"""Container runtimes allow ten before they kill."""


def set_on_stop_signal(event: threading.Event) -> None:
    """A second signal ends the process at once; the sweeper then recovers its check."""
    numbers = (signal.SIGINT, signal.SIGTERM)

    def stop(*_: object) -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
        event.set()

    for number in numbers:
        signal.signal(number, stop)


def finish_or_hand_back(finishing: threading.Thread) -> None:
    """Wait for the thread that ends with the check in hand. If it is slow, requeue and exit."""
    finishing.join(PATIENCE_SECONDS)
    if not finishing.is_alive():
        return
    for lease in list(leases_in_hand):
        with suppress(LeaseLostError, DatabaseError):
            lease.hand_back()
    _exit_at_once()


def _exit_at_once() -> None:
    logging.shutdown()
    sys.stdout.flush()
    # An ordinary exit would tear torch down under the thread that is using it.
    os._exit(0)
