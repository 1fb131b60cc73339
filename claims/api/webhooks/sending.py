"""Send the deliveries that are due. Each is sent at least once, and perhaps twice."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from rest_framework.renderers import JSONRenderer
from standardwebhooks import Webhook

from accounts.models import WORKER
from claims.api import feed
from claims.api.models import Delivery, Endpoint
from claims.api.serializers.webhooks import ChangeOutput
from claims.api.webhooks.destinations import is_allowed_by_name
from claims.api.webhooks.endpoints import change_endpoint
from sources.fetching.clients import page_client
from verifact.net import NetError, RefusedAddressError, Reply

HOUR = 3_600
SECONDS_BETWEEN_TRIES = (
    5,
    300,
    1_800,
    2 * HOUR,
    5 * HOUR,
    10 * HOUR,
    14 * HOUR,
    20 * HOUR,
    24 * HOUR,
)
TIMEOUT_SECONDS = 15
ROUND_SECONDS = 10
SENDERS = 8
GONE = 410
OVERWHELMED = {429, 502, 503, 504}
REST_SECONDS = 30
# If its sender dies, a delivery falls due again after this long.
_HELD_FOR = timedelta(minutes=2)


def send_due() -> None:
    """The periodic task. Endpoints are served side by side, so a slow one delays only itself."""
    feed.extend_feed()
    waiting = Endpoint.objects.filter(pk__in=_due().values("endpoint")).order_by("resting_until")
    deadline = time.monotonic() + ROUND_SECONDS
    with ThreadPoolExecutor(SENDERS, "verifact-webhooks") as pool:
        list(pool.map(lambda endpoint: _drain(endpoint, deadline), waiting))


def signed_headers(endpoint: Endpoint, message_id: str, body: bytes) -> dict[str, str]:
    now, secrets = timezone.now(), [endpoint.secret]
    if endpoint.former_secret_expires_at and now < endpoint.former_secret_expires_at:
        secrets.append(endpoint.former_secret)
    signatures = (Webhook(secret).sign(message_id, now, body.decode()) for secret in secrets)
    return {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signatures),
    }


def _due() -> QuerySet[Delivery]:
    now = timezone.now()
    return Delivery.objects.filter(
        next_attempt_at__lte=now,
        endpoint__is_active=True,
        endpoint__resting_until__lte=now,
        endpoint__partner__is_active=True,
    ).exclude(endpoint__partner__stands_in_for__partner__is_active=False)


def _drain(endpoint: Endpoint, deadline: float) -> None:
    try:
        while time.monotonic() < deadline:
            due = _due().filter(endpoint=endpoint).select_related("endpoint__partner", "event")
            delivery = due.order_by("next_attempt_at", "id").first()
            if delivery is None:
                return
            if _take(delivery):
                _attempt(delivery)
    finally:
        connection.close()


def _take(delivery: Delivery) -> bool:
    untaken = Delivery.objects.filter(pk=delivery.pk, next_attempt_at=delivery.next_attempt_at)
    delivery.tries += 1
    return bool(untaken.update(next_attempt_at=timezone.now() + _HELD_FOR, tries=F("tries") + 1))


def _attempt(delivery: Delivery) -> None:
    try:
        reply, error = _post(delivery), ""
    except NetError as failure:
        reply, error = None, failure.message
    with transaction.atomic():
        # The partner may have deleted the endpoint meanwhile.
        if Endpoint.objects.select_for_update().filter(pk=delivery.endpoint_id).first():
            delivery.attempts.create(http_status=reply.status if reply else None, error=error)
            _schedule(delivery, reply)


def _post(delivery: Delivery) -> Reply:
    endpoint, event = delivery.endpoint, delivery.event
    if settings.VERIFACT_OFFLINE and not is_allowed_by_name(endpoint.url):
        raise RefusedAddressError("The desk is offline, and this host is not on its allowed list.")
    body = JSONRenderer().render(ChangeOutput(feed.describe(event, endpoint.partner)).data)
    return page_client().post(
        endpoint.url,
        content=body,
        headers=signed_headers(endpoint, event.public_id, body),
        seconds=TIMEOUT_SECONDS,
        max_bytes=1_024,
        truncate=True,
    )


def _schedule(delivery: Delivery, reply: Reply | None) -> None:
    now, is_gone = timezone.now(), reply is not None and reply.status == GONE
    asked_wait = min((reply.retry_after if reply else None) or 0, 24 * HOUR)
    delivery.next_attempt_at = None
    if reply and reply.ok:
        delivery.status = Delivery.Status.DELIVERED
    elif is_gone or delivery.tries > len(SECONDS_BETWEEN_TRIES):
        delivery.status = Delivery.Status.FAILED
    else:
        wait = SECONDS_BETWEEN_TRIES[delivery.tries - 1] * random.uniform(1, 1.2)
        delivery.next_attempt_at = now + timedelta(seconds=max(wait, asked_wait))
    delivery.save(update_fields=["status", "next_attempt_at"])

    if is_gone:
        reason = "It answered 410 Gone."
        change_endpoint(actor=WORKER, endpoint=delivery.endpoint, is_active=False, reason=reason)
        return
    rest = (asked_wait or REST_SECONDS) if reply is None or reply.status in OVERWHELMED else 0
    # Set even without a rest: it also sends the endpoint to the back of the line.
    resting_until = now + timedelta(seconds=rest)
    Endpoint.objects.filter(pk=delivery.endpoint_id).update(resting_until=resting_until)
