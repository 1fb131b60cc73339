"""Put events in the order that partners read them, and describe them."""

from typing import Any

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from accounts.models import Partner
from claims.api.models import EVENT_TYPES, Change, Delivery, Endpoint, FeedLock
from claims.editorial.merging import family_of
from claims.models import Event

# An event that commits later than this many others is left for the hourly catch-up.
LOOK_BACK = 10_000
STEP = 500


def extend_feed(*, look_back: int | None = LOOK_BACK) -> None:
    """Give each committed event a place, and queue its webhooks with it.

    On Postgres, event 7 can commit after event 8, and a reader who had passed 8 would never see
    it. Places are given out under one lock, so none ever appears behind a reader.
    """
    unplaced = Event.objects.filter(change=None).select_related("run").order_by("id")
    if look_back is not None:
        newest = Change.objects.aggregate(newest=Max("event_id"))["newest"] or 0
        unplaced = unplaced.filter(id__gt=newest - look_back)
    while unplaced.exists():
        with transaction.atomic():
            FeedLock.objects.select_for_update().get_or_create(pk=1)
            # Locked, so that none is deleted between here and its deliveries.
            endpoints = list(Endpoint.objects.filter(is_active=True).select_for_update())
            for event in unplaced[:STEP]:
                _place(event, endpoints)


def changes_for(partner: Partner) -> QuerySet[Change]:
    changes = Change.objects.filter(Q(partner=partner) | Q(is_public=True))
    return changes.select_related("event__run__submission", "event__claim")


def describe(event: Event, partner: Partner) -> dict[str, Any]:
    data: dict[str, Any] = {}
    if _is_public(event) and event.claim:
        own = [c.public_id for c in family_of(event.claim) if c.owner_partner_id == partner.pk]
        # A takedown leaves no words in the payload.
        rating = event.payload if "claim" in event.payload else None
        data = {"claim_id": event.claim.public_id, "your_claim_ids": own, "rating": rating}
    elif run := event.run:
        data = {
            "check_id": run.public_id,
            "external_id": run.submission.external_id or None,
            "batch_id": run.batch or None,
        }
        if event.kind == Event.Kind.FAILED:
            data["error"] = {"code": run.error_code, "message": run.error_message}
    return {
        "id": event.public_id,
        "type": EVENT_TYPES[event.kind],
        "timestamp": event.created_at,
        "test": hasattr(partner, "stands_in_for") and not _is_public(event),
        "data": data,
    }


def _is_public(event: Event) -> bool:
    return event.kind in {Event.Kind.PUBLISHED, Event.Kind.CORRECTED, Event.Kind.RETRACTED}


def _place(event: Event, endpoints: list[Endpoint]) -> None:
    change = Change.objects.create(
        event=event,
        public_id=event.public_id,
        partner_id=event.run.owner_partner_id if event.run else None,
        is_public=_is_public(event),
    )
    Delivery.objects.bulk_create(
        Delivery(endpoint=endpoint, event=event)
        for endpoint in endpoints
        if (change.is_public or endpoint.partner_id == change.partner_id)
        and EVENT_TYPES[event.kind] in endpoint.events
        and endpoint.created_at <= event.created_at
    )
