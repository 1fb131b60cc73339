"""Let a web process, which loads no model in server mode, have a function run where models are."""

import json
import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

from claims.jobs import queues
from claims.jobs.models import Worker
from verifact.errors import UnavailableError, VeriFactError

logger = logging.getLogger(__name__)

_REPLY_KEPT_SECONDS = 60

has_models = threading.Event()
"""Set in a process that runs checks, and so answers its own calls."""


def call_on_worker(function: Callable[..., Any], /, *, timeout: int = 60, **arguments: Any) -> Any:
    """The result of a module-level function that takes and returns JSON.

    Call it outside a transaction, or the worker will not see the caller's rows.
    """
    # Through JSON in both modes, so that what works embedded works on a server.
    arguments = json.loads(json.dumps(arguments))
    if not settings.VERIFACT_SERVER_MODE or has_models.is_set():
        return json.loads(json.dumps(function(**arguments)))
    if not Worker.objects.alive().exists():
        raise UnavailableError("No worker is running. Start one with: verifact worker")
    reply = _ask(f"{function.__module__}.{function.__name__}", arguments, timeout)
    if "error" not in reply:
        return reply["result"]
    error_class = import_string(reply["error"])
    # Past __init__, whose arguments differ from class to class.
    error = error_class.__new__(error_class, reply["attributes"]["message"])
    vars(error).update(reply["attributes"])
    raise error


def answer(path: str, arguments: dict[str, Any], reply_key: str) -> None:
    """The RQ job."""
    try:
        reply = json.dumps({"result": import_string(path)(**arguments)})
    except VeriFactError as error:
        reply = _described(error)
    except Exception as error:
        logger.exception("The call of %s failed.", path)
        reply = _described(VeriFactError(f"The worker failed with {type(error).__name__}."))
    finally:
        connection.close()
    with queues.get_queue(queues.CALLS).connection.pipeline() as pipeline:
        pipeline.rpush(reply_key, reply)
        pipeline.expire(reply_key, _REPLY_KEPT_SECONDS)
        pipeline.execute()


def _described(error: VeriFactError) -> str:
    name = f"{type(error).__module__}.{type(error).__name__}"
    return json.dumps({"error": name, "attributes": vars(error)}, default=str)


def _ask(path: str, arguments: dict[str, Any], timeout: int) -> dict[str, Any]:
    from redis import RedisError

    reply_key = f"verifact:reply:{secrets.token_hex(16)}"
    deadline = time.monotonic() + timeout
    try:
        queue = queues.get_queue(queues.CALLS)
        queue.enqueue(
            answer,
            args=(path, arguments, reply_key),
            # RQ's own description would put users' text in the log.
            description=path,
            job_timeout=-1,
            ttl=timeout,
            result_ttl=0,
            failure_ttl=_REPLY_KEPT_SECONDS,
        )
        while time.monotonic() < deadline:
            popped: Any = queue.connection.blpop([reply_key], timeout=1)
            if popped:
                return dict(json.loads(popped[1]))
    except RedisError as error:
        raise UnavailableError("The workers cannot be reached, because Redis is down.") from error
    raise UnavailableError(f"No worker answered within {timeout} seconds. Try again.")
