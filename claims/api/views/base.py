"""Who may call a view."""

from typing import Any, NoReturn

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from claims.api import keys
from claims.api.errors import NotFoundError, UnauthenticatedError, WrongMethodError, error_reply
from claims.api.models import ApiKey, Scope
from verifact.errors import NotAllowedError


class ApiView(APIView):
    topic = "Without a key"
    needs_key = False
    scopes: dict[str, Scope] = {}
    """The scope that a key needs, by HTTP method."""

    def http_method_not_allowed(self, request: HttpRequest, *args: Any, **kwargs: Any) -> NoReturn:
        allowed = " or ".join(sorted(set(self.allowed_methods) - {"HEAD", "OPTIONS"}))
        raise WrongMethodError(f"This address takes {allowed}.")

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {**super().default_response_headers, "Cache-Control": "no-store"}


class PartnerView(ApiView):
    needs_key = True
    key: ApiKey

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        method = "GET" if request.method == "HEAD" else str(request.method)
        if method == "OPTIONS" or method not in self.allowed_methods:
            return
        key = admit_key(request, self.scopes[method])
        if key is None:
            raise UnauthenticatedError("Send your key as the header Authorization: Bearer KEY.")
        self.key = key


def admit_key(request: Request, scope: str) -> ApiKey | None:
    """The caller's key, counted against its rate. None if they gave none."""
    scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    key = keys.recognise(secret.strip())
    keys.count_request(key)
    if scope not in key.scopes:
        raise NotAllowedError(f"This key does not have the scope {scope}.")
    return key


@csrf_exempt
def no_such_address(request: HttpRequest) -> HttpResponse:
    return error_reply(NotFoundError("There is nothing at this address. See /api/v1/docs."))
