"""Let the threads of one process write to SQLite in the order in which they came.

SQLite keeps no queue: its waiting writers sleep and try again, the longest waiting least often.
Under load a few of them starve, and fail with "database is locked".
"""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from verifact.request_id import request_id

PATIENCE_SECONDS = 30

_TAKES_THE_LOCK = re.compile(r"\s*(BEGIN|INSERT|UPDATE|DELETE)\b", re.IGNORECASE)
_among_requests = threading.Lock()
_next_in_line = threading.Lock()


def take_turns() -> None:
    """Applies to the connections that are opened from now on."""
    connection_created.connect(_join)


def _join(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.append(_in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    """Only the first in line asks SQLite for the lock. A transaction already holds it."""
    if context["connection"].connection.in_transaction or not _TAKES_THE_LOCK.match(sql):
        return execute(sql, params, many, context)
    # The worker passes waiting requests: a check writes often, and its lease must not lapse.
    outer = _waited_for(_among_requests) if request_id.get() else nullcontext()
    with outer, _waited_for(_next_in_line):
        return execute(sql, params, many, context)


@contextmanager
def _waited_for(lock: threading.Lock) -> Iterator[None]:
    # If another process keeps SQLite's lock, each thread gives up in its own time, not one by one.
    is_held = lock.acquire(timeout=PATIENCE_SECONDS)
    try:
        yield
    finally:
        if is_held:
            lock.release()
