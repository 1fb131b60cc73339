"""Add, change and remove a partner's endpoints."""

import base64
import secrets
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import Actor, Partner
from claims.api.models import Delivery, Endpoint
from claims.api.webhooks.destinations import check_destination
from verifact.errors import ConflictError

MAX_ENDPOINTS = 10
SECRET_OVERLAP = timedelta(hours=24)


@transaction.atomic
def add_endpoint(*, actor: Actor, partner: Partner, url: str, events: Collection[str]) -> Endpoint:
    check_destination(url)
    if partner.endpoints.count() >= MAX_ENDPOINTS:
        raise ConflictError(f"The limit is {MAX_ENDPOINTS} endpoints. Delete one first.")
    endpoint = partner.endpoints.create(url=url, events=sorted(set(events)), secret=_new_secret())
    audit.record(actor, "endpoint.added", endpoint)
    return endpoint


@transaction.atomic
def change_endpoint(
    *,
    actor: Actor,
    endpoint: Endpoint,
    url: str | None = None,
    events: Collection[str] | None = None,
    is_active: bool | None = None,
    reason: str = "",
) -> None:
    changes: dict[str, object] = {"resting_until": timezone.now()}
    if url is not None:
        check_destination(url)
        changes["url"] = url
    if events is not None:
        changes["events"] = sorted(set(events))
    if is_active is not None:
        changes["is_active"] = is_active
    Endpoint.objects.filter(pk=endpoint.pk).update(**changes)
    vars(endpoint).update(changes)
    audit.record(actor, "endpoint.changed", endpoint, reason=reason, is_active=endpoint.is_active)


@transaction.atomic
def rotate_secret(*, actor: Actor, endpoint: Endpoint) -> None:
    """For a day, messages are signed with both secrets."""
    endpoint.former_secret, endpoint.secret = endpoint.secret, _new_secret()
    endpoint.former_secret_expires_at = timezone.now() + SECRET_OVERLAP
    endpoint.save(update_fields=["secret", "former_secret", "former_secret_expires_at"])
    audit.record(actor, "endpoint.rotated", endpoint)


@transaction.atomic
def remove_endpoint(*, actor: Actor, endpoint: Endpoint) -> None:
    audit.record(actor, "endpoint.deleted", endpoint)
    endpoint.delete()


@transaction.atomic
def replay(*, actor: Actor, delivery: Delivery) -> None:
    """Send it again under the same id, with a fresh round of retries."""
    if not delivery.endpoint.is_active:
        raise ConflictError("The endpoint is switched off. Set is_active to true first.")
    now = timezone.now()
    delivery.status, delivery.tries, delivery.next_attempt_at = Delivery.Status.PENDING, 0, now
    delivery.save(update_fields=["status", "tries", "next_attempt_at"])
    audit.record(actor, "delivery.replayed", delivery)


def _new_secret() -> str:
    return "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
