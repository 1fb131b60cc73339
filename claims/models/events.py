from django.db import models

from accounts.models import AppendOnly, AppendOnlyQuerySet, PublicRecord
from claims.models.checks import Check
from claims.models.intake import Claim


class Event(PublicRecord, AppendOnly):
    """Something that partners hear of. It is written in the transaction that made it true."""

    class Kind(models.TextChoices):
        COMPLETED = "completed"
        FAILED = "failed"
        PUBLISHED = "published"
        CORRECTED = "corrected"
        RETRACTED = "retracted"

    kind = models.CharField(max_length=12, choices=Kind)
    run = models.ForeignKey(Check, models.PROTECT, null=True, blank=True, related_name="events")
    claim = models.ForeignKey(Claim, models.PROTECT, null=True, blank=True, related_name="events")
    payload = models.JSONField(default=dict, help_text="Public facts only.")

    objects = AppendOnlyQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.kind} {self.public_id}"
