"""The change feed, and webhooks that push it."""

from django.db import models
from django.utils import timezone

from accounts.models import Partner, PublicRecord
from claims.models import Event

EVENT_TYPES = {
    Event.Kind.COMPLETED.value: "check.completed",
    Event.Kind.FAILED.value: "check.failed",
    Event.Kind.PUBLISHED.value: "claim.published",
    Event.Kind.CORRECTED.value: "claim.corrected",
    Event.Kind.RETRACTED.value: "claim.retracted",
}


class FeedLock(models.Model):
    """One row. Whoever holds it may add to the feed."""

    def __str__(self) -> str:
        return "The feed's lock"


class Change(models.Model):
    """An event's place in the feed. Unlike events' ids, these become visible in order."""

    event = models.OneToOneField(Event, models.PROTECT, related_name="change")
    public_id = models.CharField(max_length=32, unique=True, help_text="The event's.")
    partner = models.ForeignKey(Partner, models.PROTECT, null=True, blank=True, related_name="+")
    is_public = models.BooleanField(db_index=True)

    def __str__(self) -> str:
        return f"Change {self.pk}"


class Endpoint(PublicRecord):
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="endpoints")
    url = models.TextField()
    events = models.JSONField(default=list)
    is_active = models.BooleanField(default=True)
    # Signing needs the secret itself, so it cannot be hashed as keys are.
    secret = models.CharField(max_length=64, editable=False)
    former_secret = models.CharField(max_length=64, blank=True, editable=False)
    former_secret_expires_at = models.DateTimeField(null=True, blank=True, editable=False)
    resting_until = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        verbose_name = "webhook endpoint"

    def __str__(self) -> str:
        return f"Endpoint {self.public_id[:8]} of {self.partner}"


class Delivery(PublicRecord):
    class Status(models.TextChoices):
        PENDING = "pending"
        DELIVERED = "delivered"
        FAILED = "failed"

    endpoint = models.ForeignKey(Endpoint, models.CASCADE, related_name="deliveries")
    event = models.ForeignKey(Event, models.PROTECT, related_name="+")
    status = models.CharField(max_length=12, choices=Status, default=Status.PENDING)
    tries = models.PositiveSmallIntegerField(default=0, help_text="Since the last replay.")
    next_attempt_at = models.DateTimeField(
        default=timezone.now, null=True, blank=True, db_index=True
    )

    class Meta:
        verbose_name = "webhook delivery"
        verbose_name_plural = "webhook deliveries"
        constraints = [
            models.UniqueConstraint(fields=["endpoint", "event"], name="one_delivery_an_event")
        ]

    def __str__(self) -> str:
        return f"Delivery {self.public_id[:8]}"

    @property
    def type(self) -> str:
        return EVENT_TYPES[self.event.kind]


class Attempt(models.Model):
    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts")
    created_at = models.DateTimeField(default=timezone.now)
    http_status = models.PositiveSmallIntegerField(null=True, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.error or f"HTTP {self.http_status}"
