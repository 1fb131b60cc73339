"""Whether the desk can check, and getting it ready to."""

import time
from typing import Any

from django.conf import settings
from django.db.models import Count

from accounts import pauses
from claims.jobs.calls import call_on_worker
from claims.jobs.readiness import loaded_models
from claims.models import Check, Claim, Verdict
from evidence.models import Snapshot
from evidence.runtime import get_models
from verifact import __version__

_STARTED = time.monotonic()


def health() -> dict[str, Any]:
    loaded = loaded_models()
    working = "paused" if pauses.is_paused(pauses.CHECKING) else "ok"
    by_status = dict(Check.objects.values_list("status").annotate(Count("pk")))
    return {
        "status": "degraded" if loaded is None else working,
        "version": __version__,
        "uptime": round(time.monotonic() - _STARTED, 1),
        **_described(loaded or {}),
        "counts": {
            "checks": sum(by_status.values()),
            **{status: by_status.get(status, 0) for status in Check.Status.values},
            "claims": Claim.objects.count(),
            "verdicts": Verdict.objects.count(),
            "sources": Snapshot.objects.count(),
        },
    }


def warm_up() -> dict[str, Any]:
    seconds = max(1, int(settings.VERIFACT_API_WAIT_SECONDS))
    return _described(call_on_worker(load_models, timeout=seconds))


def load_models() -> dict[str, bool]:
    """Runs where the checks run."""
    models = get_models()
    for model in models.resident():
        model.load()
    return {role: model.is_loaded for role, model in models.by_role().items()}


def _described(loaded: dict[str, bool]) -> dict[str, Any]:
    models = get_models()
    needed = [role for role, model in models.by_role().items() if model in models.resident()]
    return {"models_loaded": all(map(loaded.get, needed)), "models": loaded}
