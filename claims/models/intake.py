"""What people send, and the claims in it."""

from django.db import models

from accounts.models import Actor, Channel, Owned, OwnedQuerySet, PublicRecord
from evidence.models import Snapshot

REDACTED = "[redacted]"
"""What a legal takedown leaves in place of words."""


class Submission(PublicRecord, Owned):
    """What someone sent, in their own words."""

    class Kind(models.TextChoices):
        CLAIM = "claim"
        TEXT = "text"
        URL = "url"
        ANSWER = "answer", "AI answer"

    kind = models.CharField(max_length=8, choices=Kind)
    channel = models.CharField(max_length=8, choices=Channel)
    text = models.TextField(blank=True)
    url = models.TextField(blank=True)
    claim_date = models.DateField(null=True, blank=True)
    speaker = models.TextField(blank=True)
    external_id = models.TextField(blank=True, help_text="The sender's own id for it.")
    article = models.ForeignKey(
        Snapshot,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The URL, read.",
    )
    documents = models.ManyToManyField(Snapshot, blank=True, related_name="+")
    documents_only = models.BooleanField(
        default=False, help_text="It brought its own evidence, and is judged on that alone."
    )

    objects = OwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.url or self.text[:80]

    @property
    def sender(self) -> Actor:
        return Actor(Channel(self.channel), self.owner_user, self.owner_partner)

    @property
    def body(self) -> str:
        """The text that the offsets of its appearances count in."""
        return self.article.text if self.article else self.text

    @property
    def address(self) -> str:
        """Where the article was served from, after any redirects."""
        return self.article.url if self.article else self.url

    @property
    def context(self) -> str:
        """The article around its claims. A lone claim has none."""
        return "" if self.kind == self.Kind.CLAIM else self.body


class EditorialStatus(models.TextChoices):
    UNREVIEWED = "unreviewed"
    IN_PROGRESS = "in_progress"
    AWAITING_APPROVAL = "awaiting_approval"
    APPROVED = "approved"
    PUBLISHED = "published"
    RETRACTED = "retracted"
    DECLINED = "declined"


class Claim(PublicRecord, Owned):
    """One checkable statement. Repeats share a row, except that each partner's are kept apart."""

    text = models.TextField()
    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    language = models.CharField(max_length=8, default="en")
    claim_date = models.DateField(null=True, blank=True)
    speaker = models.TextField(blank=True)
    editorial_status = models.CharField(
        max_length=20, choices=EditorialStatus, default=EditorialStatus.UNREVIEWED, db_index=True
    )
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="merged_claims"
    )

    objects = OwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.text

    @property
    def is_redacted(self) -> bool:
        return self.text == REDACTED


class Appearance(models.Model):
    """Where a claim stands in a submission."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="appearances")
    claim = models.ForeignKey(Claim, models.PROTECT, related_name="appearances")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    repeats = models.JSONField(default=list, blank=True, help_text="Each later [start, end].")
    type = models.CharField(max_length=16, blank=True)
    score = models.FloatField(null=True, blank=True, help_text="How much it is worth checking.")

    def __str__(self) -> str:
        return self.wording

    @property
    def wording(self) -> str:
        return self.submission.body[self.start : self.end]

    @property
    def places(self) -> list[tuple[int, int]]:
        return [(self.start, self.end), *map(tuple, self.repeats)]
