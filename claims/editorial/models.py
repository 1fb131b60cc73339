from django.db import models

from accounts.models import PublicRecord, User
from claims.models import LABEL_CHOICES, Claim, Verdict
from evidence.models import Passage


class Rating(models.Model):
    """A step on the desk's own scale. Its wording is what gets published."""

    name = models.CharField(max_length=60, unique=True)
    label = models.CharField(max_length=20, choices=LABEL_CHOICES)
    definition = models.TextField()
    position = models.PositiveSmallIntegerField(default=0, help_text="The truest first.")
    is_active = models.BooleanField(default=True)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name


class Revision(PublicRecord):
    """An editor's rating and write-up of a claim. Each save is a new revision."""

    class State(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        APPROVED = "approved"
        PUBLISHED = "published"

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=12, choices=State, default=State.DRAFT)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    verdict = models.ForeignKey(
        Verdict, models.PROTECT, null=True, blank=True, related_name="revisions"
    )
    rating = models.ForeignKey(Rating, models.PROTECT, null=True, blank=True, related_name="+")
    headline = models.CharField(max_length=300, blank=True)
    body = models.TextField(blank=True, help_text="Plain text. [1] cites the first source.")
    override_reason = models.TextField(blank=True)
    approved_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    approved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        get_latest_by = "number"
        constraints = [
            models.UniqueConstraint(fields=["claim", "number"], name="one_revision_a_number")
        ]

    def __str__(self) -> str:
        return f"Revision {self.number}"


class RevisionSource(models.Model):
    """The passage behind one [n] of a write-up."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="sources")
    number = models.PositiveSmallIntegerField()
    passage = models.ForeignKey(Passage, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"[{self.number}]"
