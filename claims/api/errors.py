"""Every failure under /api/, in one JSON shape."""

import logging
from collections.abc import Callable, Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from rest_framework.exceptions import ErrorDetail, ValidationError

from verifact.errors import (
    InvalidInputError,
    TooLargeError,
    UnavailableError,
    VeriFactError,
    explained,
)
from verifact.request_id import request_id

logger = logging.getLogger(__name__)

MAX_MESSAGE_CHARACTERS = 1_000
SECONDS_BEFORE_RETRY = 30


class UnauthenticatedError(VeriFactError):
    code = "unauthenticated"
    http_status = 401


class NotFoundError(VeriFactError):
    code = "not_found"
    http_status = 404


class WrongMethodError(VeriFactError):
    code = "method_not_allowed"
    http_status = 405


class NotJsonError(InvalidInputError):
    code = "unsupported_media_type"
    http_status = 415


class InternalError(VeriFactError):
    code = "internal_error"

    def __init__(self, message: str = "The fault is ours, and has been logged.") -> None:
        super().__init__(message)


class StillRunningError(UnavailableError):
    code = "still_running"


def error_reply(error: VeriFactError, **beside: Any) -> JsonResponse:
    """`beside` is what else is known, such as the id of the check that failed."""
    described = {
        "code": error.code,
        # A message may quote what was sent.
        "message": error.message[:MAX_MESSAGE_CHARACTERS],
        "field": error.field and error.field[:MAX_MESSAGE_CHARACTERS],
        "request_id": request_id.get(),
    }
    body = {**beside, "status": "error", "error": described}
    reply = JsonResponse(body, status=error.http_status)
    if error.http_status in {429, 503}:
        reply["Retry-After"] = getattr(error, "retry_after", None) or SECONDS_BEFORE_RETRY
    if error.http_status == 401:
        reply["WWW-Authenticate"] = "Bearer"
    return reply


def stored_error(code: str, message: str) -> VeriFactError:
    """The error that a worker recorded, with the HTTP status that its code stands for."""
    error = VeriFactError(message)
    error.code = code
    statuses = (kind.http_status for kind in _family(VeriFactError) if kind.code == code)
    error.http_status = next(statuses, UnavailableError.http_status)
    return error


def reply_to_exception(exception: Exception, context: dict[str, Any]) -> HttpResponse:
    if error := explained(exception):
        return error_reply(error)
    if isinstance(exception, ValidationError):
        return error_reply(_first_problem(exception.detail))
    if isinstance(exception, Http404):
        return error_reply(NotFoundError("There is no such record, or it is not yours."))
    logger.error("%s failed.", type(context["view"]).__name__, exc_info=exception)
    if isinstance(exception, OperationalError | InterfaceError):
        return error_reply(UnavailableError("The database is not answering. Try again shortly."))
    return error_reply(InternalError())


class ApiMiddleware:
    """Forgives a closing slash, and turns errors from outside the API's views into JSON."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/"):
            return self.get_response(request)
        request.path_info = "/api/" + request.path_info.removeprefix("/api/").removesuffix("/")
        response = self.get_response(request)
        if response.status_code < 400 or response.get("Content-Type") == "application/json":
            return response
        if response.status_code >= 500:
            return error_reply(InternalError())
        return error_reply(
            InvalidInputError("The request is malformed, or names a host that is not allowed.")
        )


def _family(kind: type[VeriFactError]) -> Iterator[type[VeriFactError]]:
    yield kind
    for child in kind.__subclasses__():
        yield from _family(child)


def _first_problem(detail: Any, path: str = "") -> InvalidInputError:
    """DRF's tree of problems as one error, with a field such as `items[2].claim`."""
    if isinstance(detail, ErrorDetail):
        kind = TooLargeError if detail.code == "max_length" else InvalidInputError
        return kind(f"{path}: {detail}" if path else str(detail), field=path or None)
    key, inner = next(iter(detail.items())) if isinstance(detail, dict) else (None, detail[0])
    if isinstance(key, int):
        path = f"{path}[{key}]"
    elif key not in {None, "non_field_errors"}:
        path = f"{path}.{key}" if path else key
    return _first_problem(inner, path)
