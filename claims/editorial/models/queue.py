"""Where each claim stands on the desk."""

import math
from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from accounts.models import Actor, AppendOnly, AppendOnlyQuerySet, PublicRecord, User
from claims.editorial.models.rules import Rating
from claims.models import LABEL_CHOICES, Claim, EditorialStatus, Verdict
from claims.types import Label

# What each thing is worth, in days of waiting. docs/editors-guide.md states these.
DAYS_PER_DOUBLING_OF_REQUESTS = 2
DAYS_PER_DOUBLING_OF_FLAGS = 3
DAYS_FOR_TOTAL_DOUBT = 4
DAYS_PER_LEVEL_OF_HARM = 4
DAYS_PER_LEVEL_OF_REACH = 2

UNSEARCHED = "No search has finished for this claim. This rests on the added evidence alone."

_OPEN = models.Q(is_open=True)


class TicketQuerySet(models.QuerySet["Ticket"]):
    def visible_to(self, actor: Actor) -> Self:
        return self.filter(actor.may_see(through="claim")) if actor.is_desk else self.none()


class Ticket(models.Model):
    """A claim's place in the queue. It repeats what the queue sorts by, so that indexes serve."""

    class Stage(models.TextChoices):
        NEW = "new"
        IN_PROGRESS = "in_progress", "In progress"
        RETURNED = "returned"
        AWAITING_APPROVAL = "awaiting_approval", "Awaiting approval"
        APPROVED = "approved"
        CLOSED = "closed"
        DECLINED = "declined"
        MERGED = "merged"

    class Sender(models.TextChoices):
        STAFF = "staff"
        READER = "reader"
        PARTNER = "partner"

    class Level(models.IntegerChoices):
        LOW = -1
        ORDINARY = 0
        HIGH = 1
        SEVERE = 2, "Very high"

    class DeclineReason(models.TextChoices):
        OPINION = "opinion"
        PREDICTION = "prediction"
        OUT_OF_SCOPE = "out_of_scope", "Out of scope"
        TRIVIAL = "trivial", "Too little at stake"
        SPAM = "spam"
        SPLIT = "split", "Split into parts"
        OTHER = "other"

    FINISHED = (Stage.CLOSED, Stage.DECLINED, Stage.MERGED)

    claim = models.OneToOneField(Claim, models.CASCADE, related_name="ticket")
    stage = models.CharField(max_length=20, choices=Stage, default=Stage.NEW)
    is_open = models.BooleanField(default=True)
    sender = models.CharField(max_length=8, choices=Sender)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    due_on = models.DateField(null=True, blank=True)
    recused = models.ManyToManyField(User, blank=True, related_name="+")
    decline_reason = models.CharField(max_length=16, choices=DeclineReason, blank=True)
    split_from = models.ForeignKey(
        Claim, models.PROTECT, null=True, blank=True, related_name="part_tickets"
    )

    entered_at = models.DateTimeField(default=timezone.now)
    requests = models.PositiveIntegerField(default=0)
    harm = models.SmallIntegerField(choices=Level, default=Level.ORDINARY)
    reach = models.SmallIntegerField(choices=Level, default=Level.ORDINARY)
    times_raised = models.PositiveIntegerField(default=0)
    raised_for = models.TextField(blank=True)
    ranked_at = models.DateTimeField(
        help_text="When it entered, less its head start. Unlike a score, this does not age."
    )

    machine_verdict = models.ForeignKey(
        Verdict, models.PROTECT, null=True, blank=True, related_name="+"
    )
    verdict = models.ForeignKey(
        Verdict,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The machine's verdict, recomputed with the checkers' changes to its evidence.",
    )
    is_blind = models.BooleanField(default=False, help_text="Sampled, and not yet decided.")

    objects = TicketQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["entered_at", "id"], name="ticket_age"),
            models.Index(fields=["stage", "entered_at", "id"], name="ticket_stage_age"),
            models.Index(fields=["stage", "ranked_at", "id"], name="ticket_stage_rank"),
            models.Index(fields=["ranked_at", "id"], name="ticket_open_rank", condition=_OPEN),
            models.Index(fields=["entered_at", "id"], name="ticket_open_age", condition=_OPEN),
            models.Index(fields=["-requests", "id"], name="ticket_open_asked", condition=_OPEN),
            models.Index(fields=["-harm", "ranked_at"], name="ticket_open_harm", condition=_OPEN),
            models.Index(fields=["-reach", "ranked_at"], name="ticket_open_reach", condition=_OPEN),
            models.Index(fields=["due_on", "id"], name="ticket_open_due", condition=_OPEN),
            models.Index(
                fields=["assignee", "ranked_at", "id"], name="ticket_open_owner", condition=_OPEN
            ),
            models.Index(
                fields=["ranked_at", "id"],
                name="ticket_open_raised",
                condition=_OPEN & models.Q(times_raised__gt=0),
            ),
        ]

    def __str__(self) -> str:
        return f"Ticket for claim {self.claim_id}"

    @property
    def is_hidden(self) -> bool:
        return self.is_blind and self.verdict_id is not None

    @property
    def is_unsearched(self) -> bool:
        return self.verdict is not None and UNSEARCHED in self.verdict.warnings

    @property
    def suggestion(self) -> Verdict | None:
        """The working verdict, if the desk may be shown it."""
        if self.is_blind or self.verdict is None:
            return None
        # With no search behind it, "unverified" would pass an outage off as a lack of evidence.
        is_empty = self.is_unsearched and self.verdict.label == Label.NOT_ENOUGH_EVIDENCE
        return None if is_empty else self.verdict

    @property
    def is_overdue(self) -> bool:
        return bool(self.is_open and self.due_on and self.due_on < timezone.localdate())

    @property
    def was_published(self) -> bool:
        return self.claim.editorial_status in {EditorialStatus.PUBLISHED, EditorialStatus.RETRACTED}

    @property
    def head_start(self) -> timedelta:
        # A hidden suggestion must not show through the claim's place in the queue.
        doubt = 1 - self.verdict.confidence if self.verdict and not self.is_blind else 0.5
        return timedelta(
            days=DAYS_PER_DOUBLING_OF_REQUESTS * math.log2(max(self.requests, 1))
            + DAYS_PER_DOUBLING_OF_FLAGS * math.log2(1 + self.times_raised)
            + DAYS_FOR_TOTAL_DOUBT * doubt
            + DAYS_PER_LEVEL_OF_HARM * self.harm
            + DAYS_PER_LEVEL_OF_REACH * self.reach
        )


class Note(PublicRecord):
    """Something that only the desk sees."""

    class Kind(models.TextChoices):
        NOTE = "note"
        RETURNED = "returned", "Returned with a note"
        NO_REPLY = "no_reply", "Asked the claimant: no reply yet"
        REPLIED = "replied", "The claimant replied"
        REFUSED = "refused", "The claimant would not comment"
        UNREACHABLE = "unreachable", "The claimant could not be reached"

    CONTACTS = (Kind.NO_REPLY, Kind.REPLIED, Kind.REFUSED, Kind.UNREACHABLE)

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="notes")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.NOTE)
    text = models.TextField()

    def __str__(self) -> str:
        return self.get_kind_display()


class SavedView(PublicRecord):
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    query = models.TextField(help_text="The queue's query string.")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["user", "name"], name="one_view_a_name")]

    def __str__(self) -> str:
        return self.name


class BlindDecision(AppendOnly):
    """What a person concluded before seeing what the machine had."""

    created_at = models.DateTimeField(default=timezone.now)
    claim = models.OneToOneField(Claim, models.PROTECT, related_name="blind_decision")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    verdict = models.ForeignKey(Verdict, models.PROTECT, related_name="+")
    rating = models.ForeignKey(Rating, models.PROTECT, related_name="+")
    label = models.CharField(max_length=20, choices=LABEL_CHOICES)

    objects = AppendOnlyQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Blind decision on claim {self.claim_id}"
