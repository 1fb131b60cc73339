"""Which check runs next."""

from typing import Any

from django.db.models import Min

from claims.models import Check

_SENDER = ("owner_partner", "owner_user", "channel")


def next_check_id() -> int | None:
    """The most urgent kind goes first. Within a kind, senders take turns, each in their order."""
    queued = Check.objects.filter(status=Check.Status.QUEUED)
    priority = queued.order_by("priority").values_list("priority", flat=True).first()
    if priority is None:
        return None
    senders = list(queued.filter(priority=priority).values(*_SENDER).annotate(first=Min("pk")))
    if len(senders) > 1:
        senders.sort(key=lambda sender: (_last_served(sender, priority), sender["first"]))
    return senders[0]["first"] if senders else None


def _last_served(sender: Any, priority: int) -> float:
    earlier = Check.objects.filter(
        priority=priority,
        pk__lt=sender["first"],
        started_at__isnull=False,
        **{name: sender[name] for name in _SENDER},
    )
    started = earlier.order_by("-pk").values_list("started_at", flat=True).first()
    return started.timestamp() if started else 0.0
