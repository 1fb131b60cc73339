"""What staff may open. Every staff view declares the role that it needs."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers

from accounts.models import Role, User
from accounts.requests import actor_of
from claims.editorial.blind import hidden_in
from claims.models import Check

View = Callable[..., HttpResponseBase]


def requires(role: Role) -> Callable[[View], View]:
    """Let in this role and those above it. Make it the view's outermost decorator."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not isinstance(request.user, User):
                return _to_sign_in(request)
            if not request.user.has_role(role):
                raise PermissionDenied
            response = view(request, *args, **kwargs)
            add_never_cache_headers(response)
            return response

        guarded.required_role = role  # type: ignore[attr-defined]
        return guarded

    return decorate


def detour_if_blind(request: HttpRequest, checks: Collection[Check]) -> HttpResponse | None:
    """Sends staff to the review page of a sampled claim, away from a page that shows its result."""
    hidden = hidden_in(checks, actor_of(request))
    if hidden is None:
        return None
    review = reverse("desk:review", args=[hidden.public_id])
    if "HX-Request" in request.headers:
        return HttpResponse(headers={"HX-Redirect": review})
    return redirect(review)


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        # A redirect would be followed, and the sign-in page swapped in over someone's work.
        return HttpResponse("You are signed out. Sign in again in another tab.", status=401)
    return redirect_to_login(request.get_full_path())
