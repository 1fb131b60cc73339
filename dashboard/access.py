"""Which role a staff page needs. Every staff view declares one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import add_never_cache_headers

from accounts.models import Role, User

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


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    if "HX-Request" in request.headers:
        # A redirect would be followed, and the sign-in page swapped in over someone's work.
        return HttpResponse("You are signed out. Sign in again in another tab.", status=401)
    return redirect_to_login(request.get_full_path())
