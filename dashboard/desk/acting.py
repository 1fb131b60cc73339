"""What the review page's buttons share. Each works as a plain form, and in place with htmx."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.models import Role
from dashboard.access import View, requires
from dashboard.desk.places import review_url, ticket_or_404
from dashboard.desk.review import render_changes
from verifact.errors import VeriFactError


class Done(NamedTuple):
    message: str
    go_to: str = ""
    """Empty stays on the page."""


def action(role: Role = Role.CHECKER) -> Callable[[Callable[..., Done]], View]:
    """Makes a view of `act(request, ticket, ...)`."""

    def decorate(act: Callable[..., Done]) -> View:
        @wraps(act)
        def view(request: HttpRequest, public_id: str, **kwargs: Any) -> HttpResponse:
            ticket, is_htmx = ticket_or_404(request, public_id), "HX-Request" in request.headers
            try:
                done = act(request, ticket, **kwargs)
            except VeriFactError as error:
                if not is_htmx:
                    raise
                return refusal(error)
            if is_htmx and not done.go_to:
                return render_changes(request, ticket_or_404(request, public_id), done.message)
            messages.success(request, done.message)
            if is_htmx:
                return HttpResponse(headers={"HX-Redirect": done.go_to})
            return redirect(done.go_to or review_url(ticket))

        return requires(role)(require_POST(view))

    return decorate


def refusal(error: VeriFactError) -> HttpResponse:
    """The page shows the message, and keeps what was typed."""
    return HttpResponse(error.message, "text/plain; charset=utf-8", status=error.http_status)
