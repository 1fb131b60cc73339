from django.db import models
from django.utils import timezone

from accounts.models import Partner


class StoredReply(models.Model):
    """The first answer to a request that carried an Idempotency-Key."""

    partner = models.ForeignKey(Partner, models.CASCADE, related_name="+")
    key = models.CharField(max_length=255)
    request_digest = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    status = models.PositiveSmallIntegerField(default=0)
    headers = models.JSONField(default=dict)
    # Text, since Postgres would reorder a JSON field's keys.
    body = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["partner", "key"], name="one_reply_a_key")]

    def __str__(self) -> str:
        return self.key
