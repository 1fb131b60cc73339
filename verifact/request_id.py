"""The id of the request in hand, which ties a reply to its lines in the log."""

import logging
import re
import secrets
from collections.abc import Callable
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponse

HEADER = "X-Request-Id"

request_id: ContextVar[str] = ContextVar("request_id", default="")

_FIT_FOR_A_LOG = re.compile(r"[A-Za-z0-9_.-]{8,64}")


class RequestIdMiddleware:
    """Keeps the id that a proxy or the caller gave, and otherwise makes one."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        given = request.headers.get(HEADER, "")
        chosen = given if _FIT_FOR_A_LOG.fullmatch(given) else secrets.token_hex(8)
        request.META[__name__] = chosen
        token = request_id.set(chosen)
        try:
            response = self.get_response(request)
        finally:
            request_id.reset(token)
        response[HEADER] = chosen
        return response


def current_request_id(record: logging.LogRecord) -> str:
    """The id of the request that a log record belongs to, or "" outside any."""
    # Django logs an error reply after the middleware has returned, but attaches the request.
    meta = getattr(getattr(record, "request", None), "META", {})
    return request_id.get() or str(meta.get(__name__, ""))
