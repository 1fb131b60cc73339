"""Errors as pages."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from verifact.errors import UnavailableError, VeriFactError, explained

logger = logging.getLogger(__name__)

RETRY_SECONDS = 30


def with_status_of(error: VeriFactError, response: HttpResponse) -> HttpResponse:
    response.status_code = error.http_status
    if error.http_status in {429, 503}:
        response["Retry-After"] = getattr(error, "retry_after", RETRY_SECONDS)
    return response


class ProblemPageMiddleware:
    """Shows the message of any VeriFactError that a view lets through."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        known, heading = explained(error), _("That did not work")
        if isinstance(error, OperationalError | InterfaceError):
            if known is None:
                logger.error("The database failed.", exc_info=error)
                known = UnavailableError(_("The desk is unavailable. Try again shortly."))
            return with_status_of(known, _bare_page(heading, known.message, known.http_status))
        if known is None:
            return None
        return with_status_of(known, _page(request, heading, known.message, known.http_status))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _bare_page(_("That did not work"), _("The request is malformed or too large."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, _("Not allowed"), _("Your role does not allow this."), 403)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, _("Not found"), _("There is nothing at this address."), 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return _bare_page(_("Something went wrong"), _("The fault is ours, and has been logged."), 500)


def _page(request: HttpRequest, heading: str, message: str, status: int) -> HttpResponse:
    return render(request, "problem.html", {"heading": heading, "message": message}, status=status)


def _bare_page(heading: str, message: str, status: int) -> HttpResponse:
    """Rendered without the request, since the session or the database may be what failed."""
    page = render_to_string("problem.html", {"heading": heading, "message": message})
    return HttpResponse(page, status=status)
