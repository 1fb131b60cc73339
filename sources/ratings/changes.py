"""Every change to a tier or a publisher goes through here, and leaves its history."""

from typing import Any

from django.db import transaction
from django.db.models import Model

from accounts import audit
from accounts.models import Actor
from sources.models import ListedRating, Publisher, Tier
from verifact.errors import ConflictError

_NOT_HISTORY = {"id", "public_id", "created_at"}


@transaction.atomic
def save_publisher(*, actor: Actor, publisher: Publisher) -> None:
    """From now on the rating is the desk's own, which no import replaces."""
    publisher.origin, publisher.approved_by = Publisher.Origin.EDITOR, actor.user
    save_with_history(actor, publisher, publisher.reason)


@transaction.atomic
def save_tier(*, actor: Actor, tier: Tier) -> None:
    save_with_history(actor, tier, tier.description)


@transaction.atomic
def remove(*, actor: Actor, record: Publisher | Tier) -> None:
    if isinstance(record, Tier) and (record.slug == Tier.UNRATED or record.publishers.exists()):
        raise ConflictError(f"The tier {record} is in use, so it cannot be removed.")
    audit.record(actor, f"{record._meta.model_name}.removed", record, **_shown(record))
    type(record).objects.filter(pk=record.pk).delete()


@transaction.atomic
def remove_list(*, actor: Actor, name: str) -> None:
    removed, _ = ListedRating.objects.filter(list_name=name).delete()
    audit.record(actor, "list.removed", name=name, rows=removed)


def save_with_history(actor: Actor, record: Publisher | Tier, reason: str) -> None:
    stored = type(record).objects.filter(pk=record.pk).first()
    before = _shown(stored) if stored else {}
    record.save()
    changes = {
        name: [before.get(name, ""), value]
        for name, value in _shown(record).items()
        if before.get(name, "") != value
    }
    action = f"{record._meta.model_name}.{'changed' if stored else 'added'}"
    audit.record(actor, action, record, reason=reason, changes=changes)


def _shown(record: Model) -> dict[str, Any]:
    names = [field.name for field in record._meta.fields if field.name not in _NOT_HISTORY]
    return {name: _as_text(getattr(record, name)) for name in names}


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(sorted(value))
    return "" if value is None else str(value)
