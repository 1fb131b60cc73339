"""Let the threads of one process write to SQLite in the order in which they came.

SQLite keeps no queue: its waiting writers sleep and try again, the longest waiting least often.
Under load a few of them starve, and fail with "database is locked".
"""

import re
import threading
from collections.abc import Callable
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

PATIENCE_SECONDS = 30

_TAKES_THE_LOCK = re.compile(r"\s*(BEGIN|INSERT|UPDATE|DELETE)\b", re.IGNORECASE)
_next_in_line = threading.Lock()


def take_turns() -> None:
    """Applies to the connections that are opened from now on."""
    connection_created.connect(_join)


def _join(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "sqlite" and _in_turn not in connection.execute_wrappers:
        connection.execute_wrappers.append(_in_turn)


def _in_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    """Only the first in line asks SQLite for the lock. A transaction already holds it."""
    must_wait = not context["connection"].connection.in_transaction and _TAKES_THE_LOCK.match(sql)
    # If another process keeps the lock, each thread gives up in its own time, not one by one.
    is_first = must_wait and _next_in_line.acquire(timeout=PATIENCE_SECONDS)
    try:
        return execute(sql, params, many, context)
    finally:
        if is_first:
            _next_in_line.release()
