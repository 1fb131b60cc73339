"""What editors write and decide."""

from django.db import models

from accounts.models import PublicRecord, User
from claims.editorial.models.rules import Rating
from claims.models import Claim, Verdict
from evidence.models import Passage


class Revision(PublicRecord):
    """An editor's rating and write-up of a claim. Each save is a new revision."""

    class State(models.TextChoices):
        DRAFT = "draft"
        SUBMITTED = "submitted"
        RETURNED = "returned"
        APPROVED = "approved"
        SUPERSEDED = "superseded"
        PUBLISHED = "published"

    IN_SIGN_OFF = (State.SUBMITTED, State.APPROVED)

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
    exception_reason = models.TextField(
        blank=True, help_text="Why it rests on fewer than two independent sources."
    )
    approved_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    approved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        get_latest_by = "number"
        constraints = [
            models.UniqueConstraint(fields=["claim", "number"], name="one_revision_a_number")
        ]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @property
    def is_override(self) -> bool:
        return bool(self.rating and self.verdict and self.rating.label != self.verdict.label)


class RevisionSource(models.Model):
    """The passage behind one [n] of a write-up."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="sources")
    number = models.PositiveSmallIntegerField()
    passage = models.ForeignKey(Passage, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"[{self.number}]"


class Draft(models.Model):
    """One person's autosaved work. It cancels no approval, and nobody else sees it."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="drafts")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    based_on = models.PositiveIntegerField(help_text="The revision that it started from, or 0.")
    rating = models.ForeignKey(Rating, models.SET_NULL, null=True, blank=True, related_name="+")
    headline = models.TextField(blank=True)
    body = models.TextField(blank=True)
    override_reason = models.TextField(blank=True)
    exception_reason = models.TextField(blank=True)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["claim", "user"], name="one_draft_a_person")]

    def __str__(self) -> str:
        return self.headline
