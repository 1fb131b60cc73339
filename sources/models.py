from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from accounts.models import PublicRecord, User


class Tier(models.Model):
    """How much a class of publishers counts."""

    UNRATED = "unrated"

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80, unique=True)
    weight = models.FloatField(validators=[MinValueValidator(0), MaxValueValidator(2)])
    description = models.TextField(blank=True)

    class Meta:
        ordering = ["-weight", "name"]

    def __str__(self) -> str:
        return self.name


class Publisher(PublicRecord):
    """Who stands behind the addresses that match a pattern."""

    class Origin(models.TextChoices):
        STARTER = "starter", "Starting list (model-labelled)"
        IMPORTED = "imported", "Imported"
        EDITOR = "editor", "Rated by the desk"

    name = models.CharField(max_length=200)
    pattern = models.CharField(
        max_length=255,
        unique=True,
        help_text="A domain (example.org), subdomain (blogs.example.org), "
        "suffix (.gov) or path (example.org/opinion).",
    )
    tier = models.ForeignKey(Tier, models.PROTECT, related_name="publishers")
    reason = models.TextField(blank=True)
    owner_group = models.CharField(
        max_length=200, blank=True, help_text="Publishers of one group count as one voice."
    )
    flags = models.JSONField(default=list, blank=True)
    scope = models.CharField(
        max_length=200,
        blank=True,
        help_text="The subjects that the rating was made for. A note for checkers.",
    )
    approved_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    review_on = models.DateField(null=True, blank=True)
    origin = models.CharField(max_length=8, choices=Origin, default=Origin.EDITOR)

    class Meta:
        ordering = ["name", "pattern"]

    def __str__(self) -> str:
        return f"{self.name} ({self.pattern})"


class ListedRating(models.Model):
    """What an outside list says of a site. It counts only while the site has no tier."""

    list_name = models.CharField(max_length=80)
    pattern = models.CharField(max_length=255)
    score = models.FloatField()
    is_satire = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["pattern", "list_name"], name="one_rating_a_list")
        ]

    def __str__(self) -> str:
        return f"{self.pattern} on {self.list_name}"


class DomainAge(models.Model):
    """A cached RDAP answer."""

    domain = models.CharField(max_length=255, unique=True)
    registered_on = models.DateField(null=True, blank=True, help_text="Empty if unknown.")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.domain
