from django.db import models


class ProviderState(models.Model):
    """The pace and health of one outside service. It is a row so that all workers share it."""

    name = models.CharField(max_length=64, primary_key=True)
    set_up_digest = models.CharField(max_length=64, blank=True, editable=False)
    booked_until = models.DateTimeField(null=True, blank=True, editable=False)
    resting_until = models.DateTimeField(null=True, blank=True)
    failures_in_a_row = models.PositiveIntegerField(default=0)
    last_error_code = models.CharField(max_length=32, blank=True)
    last_error = models.TextField(blank=True)
    last_success_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class ProviderUsage(models.Model):
    """One service's calls on one day (UTC)."""

    provider = models.CharField(max_length=64)
    day = models.DateField()
    calls = models.PositiveIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    cache_hits = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-day", "provider"]
        verbose_name_plural = "provider usage"
        constraints = [models.UniqueConstraint(fields=["day", "provider"], name="one_row_a_day")]

    def __str__(self) -> str:
        return f"{self.provider} on {self.day}"


class CachedSearch(models.Model):
    """A provider's results. The query may be private, so only its digest is kept."""

    key = models.CharField(max_length=64, primary_key=True)
    expires_at = models.DateTimeField(db_index=True)
    hits = models.JSONField()

    def __str__(self) -> str:
        return self.key
