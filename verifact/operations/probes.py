"""What an orchestrator and a metrics server ask for."""

from functools import cache

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from claims.jobs.readiness import live_workers, require_database
from claims.models import Check
from verifact.errors import UnavailableError
from verifact.operations.metrics import DeskCollector


@require_safe
@never_cache
def live(request: HttpRequest) -> HttpResponse:
    """Touches nothing: a database outage is no reason to restart this process."""
    return JsonResponse({"status": "ok"})


@cache
def _require_migrated() -> None:
    """Only a success is remembered: this process's code needs no further migration."""
    require_database()


@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """Submissions are accepted without Redis or workers, so only the database decides."""
    try:
        _require_migrated()
        Check.objects.exists()
        return JsonResponse({"status": "ok", "workers": live_workers()})
    except (UnavailableError, DatabaseError):
        problem = "The database cannot be reached, or is not migrated. Run: verifact doctor"
        return JsonResponse({"status": "unavailable", "problem": problem}, status=503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.VERIFACT_METRICS_TOKEN
    given = request.headers.get("Authorization", "")
    if not token or not constant_time_compare(given, f"Bearer {token}"):
        problem = "Set VERIFACT_METRICS_TOKEN, and send it as a bearer token.\n"
        challenge = {"WWW-Authenticate": "Bearer"}
        return HttpResponse(problem, content_type="text/plain", status=401, headers=challenge)
    return HttpResponse(generate_latest(DeskCollector()), content_type=CONTENT_TYPE_LATEST)
