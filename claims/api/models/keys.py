from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from accounts.models import Actor, Channel, Partner, PublicRecord
from accounts.models.base import new_public_id


class Scope(models.TextChoices):
    READ = "read", "read: results, claims, changes, matches and sources"
    SUBMIT = "submit", "submit: start and cancel checks"
    FEEDBACK = "feedback", "feedback: report errors and appeal"
    WEBHOOKS = "webhooks", "webhooks: manage endpoints and deliveries"


class Sandbox(models.Model):
    """Test keys act as a stand-in partner, so the rule that parts partners parts test from live."""

    partner = models.OneToOneField(Partner, models.CASCADE, related_name="sandbox")
    stand_in = models.OneToOneField(Partner, models.PROTECT, related_name="stands_in_for")

    def __str__(self) -> str:
        return str(self.stand_in)


class ApiKey(PublicRecord):
    partner = models.ForeignKey(Partner, models.PROTECT, related_name="keys")
    name = models.CharField(max_length=200, blank=True, help_text="What the key is used for.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField(max_length=16, editable=False, help_text="How the key begins.")
    scopes = models.JSONField(default=list)
    is_test = models.BooleanField(
        "test key", default=False, help_text="Gets fixed, marked results. No model runs."
    )
    requests_per_minute = models.PositiveIntegerField(
        default=300, validators=[MinValueValidator(1)]
    )
    checks_per_day = models.PositiveIntegerField(default=2_000, validators=[MinValueValidator(1)])
    lineage = models.CharField(
        max_length=32,
        default=new_public_id,
        editable=False,
        help_text="A key and its replacements share one allowance.",
    )
    expires_at = models.DateTimeField(null=True, blank=True)
    revoked_at = models.DateTimeField(null=True, blank=True, editable=False)
    last_used_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = "API key"

    def __str__(self) -> str:
        return f"{self.hint}… ({self.partner})"

    @property
    def state(self) -> str:
        if self.revoked_at:
            return "revoked"
        if self.expires_at and self.expires_at <= timezone.now():
            return "expired"
        return "active" if self.partner.is_active else "suspended"

    @property
    def owner(self) -> Partner:
        """Whose records the key makes and sees."""
        return self.partner.sandbox.stand_in if self.is_test else self.partner

    @property
    def actor(self) -> Actor:
        return Actor(Channel.API, partner=self.owner)
