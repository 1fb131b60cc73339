"""Whether the desk can check, and getting it ready to."""

import time
from typing import Any

from django.db.models import Count

from accounts import pauses
from claims.models import Check, Claim, Verdict
from evidence.models import Snapshot
from evidence.runtime import get_models
from verifact import __version__

_STARTED = time.monotonic()


def health() -> dict[str, Any]:
    models = loaded_models()
    by_status = dict(Check.objects.values_list("status").annotate(Count("pk")))
    return {
        "status": "paused" if pauses.is_paused(pauses.CHECKING) else "ok",
        "version": __version__,
        "uptime": round(time.monotonic() - _STARTED, 1),
        **models,
        "counts": {
            "checks": sum(by_status.values()),
            **{status: by_status.get(status, 0) for status in Check.Status.values},
            "claims": Claim.objects.count(),
            "verdicts": Verdict.objects.count(),
            "sources": Snapshot.objects.count(),
        },
    }


def loaded_models() -> dict[str, Any]:
    models = get_models()
    return {
        "models_loaded": all(model.is_loaded for model in models.resident()),
        "models": {role: model.is_loaded for role, model in models.by_role().items()},
    }


def load_models() -> dict[str, Any]:
    """Runs where the checks run."""
    for model in get_models().resident():
        model.load()
    return loaded_models()
