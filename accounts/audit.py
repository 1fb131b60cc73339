"""The append-only record of who did what."""

import json
from typing import Any

from django.db.models import Model, QuerySet

from accounts.models import Actor, AuditEntry


def record(
    actor: Actor, action: str, target: Model | None = None, /, *, reason: str = "", **details: Any
) -> AuditEntry:
    """Log an action such as "revision.approved". Keep readers' details and secrets out of it."""
    return AuditEntry.objects.create(
        channel=actor.channel,
        user=actor.user,
        partner=actor.partner,
        action=action,
        reason=reason,
        details=json.loads(json.dumps(details, default=str)),
        **(_address(target) if target else {}),
    )


def history(target: Model) -> QuerySet[AuditEntry]:
    entries = AuditEntry.objects.filter(**_address(target))
    return entries.select_related("user", "partner").order_by("-id")


def _address(target: Model) -> dict[str, str]:
    return {"target_type": target._meta.label_lower, "target_id": str(target.pk)}
