"""The stored steps, for results and pages."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Q

from claims.investigation.models import Step
from claims.models import Check, CheckEntry, Claim

_SHOWN = ("number", "planner", "reason", "tool", "argument", "observation")


def trace_of(steps: Iterable[Step], stopped: str = "") -> dict[str, Any]:
    """`stopped` says why it ended, and is empty while it runs."""
    shown = [{name: getattr(step, name) for name in _SHOWN} for step in steps]
    return {"steps": shown, "stopped": stopped}


def latest_trace(claim: Claim) -> dict[str, Any] | None:
    """That of the claim's latest check, if it is an investigation."""
    entries = CheckEntry.objects.filter(claim=claim).select_related("run", "verdict")
    entry = entries.order_by("pk").last()
    if entry is None or not entry.run.options.get("investigate"):
        return None
    if entry.verdict:
        return entry.verdict.extras.get("investigation")
    return trace_of(entry.steps.all())


def progress_of(check: Check) -> str:
    """Changes whenever a step begins or ends."""
    if not check.options.get("investigate"):
        return ""
    counts = Step.objects.filter(entry__run=check).aggregate(
        begun=Count("pk"), ended=Count("pk", filter=~Q(observation=""))
    )
    return str(sum(counts.values()))
