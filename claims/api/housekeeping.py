"""The API's hourly task."""

from datetime import timedelta

from django.utils import timezone

from claims.api import idempotency
from claims.api.feed import extend_feed
from claims.api.models import Delivery, StoredReply

DELIVERIES_KEPT_FOR = timedelta(days=30)


def tidy() -> None:
    now = timezone.now()
    extend_feed(look_back=None)
    StoredReply.objects.filter(created_at__lt=now - idempotency.KEPT_FOR).delete()
    Delivery.objects.filter(created_at__lt=now - DELIVERIES_KEPT_FOR).delete()
