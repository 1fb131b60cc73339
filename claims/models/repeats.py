from django.db import models

from claims.models.verdicts import Verdict


class ReusableVerdict(models.Model):
    """A fresh verdict that a repeat of its check may copy. Losing a row only costs time."""

    key = models.CharField(max_length=64, primary_key=True)
    verdict = models.ForeignKey(Verdict, models.CASCADE, related_name="+")
    urls = models.JSONField(help_text="Of every source that was read.")
    ratings = models.CharField(max_length=64, help_text="A digest of those sources' ratings.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
