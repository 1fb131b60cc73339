"""The machine's suggestions. They are never edited."""

from typing import Self

from django.db import models

from accounts.models import Actor, AppendOnly, AppendOnlyQuerySet, PublicRecord, User
from claims.models.checks import Check
from claims.models.intake import Claim
from claims.types import Label
from evidence.models import Passage
from evidence.types import Stance

LABEL_CHOICES = [(label.value, label.verdict) for label in Label]


class VerdictQuerySet(AppendOnlyQuerySet["Verdict"]):
    def visible_to(self, actor: Actor) -> Self:
        visible = self.filter(actor.may_see(through="run"))
        # What a checker recomputes is the desk's working, and may cite its private evidence.
        return visible if actor.is_desk else visible.filter(derived_from=None)


class Verdict(PublicRecord, AppendOnly):
    run = models.ForeignKey(Check, models.PROTECT, related_name="verdicts")
    claim = models.ForeignKey(Claim, models.PROTECT, related_name="verdicts")
    derived_from = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The verdict that this one recomputes, after a checker changed its evidence.",
    )
    created_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    statement = models.JSONField(help_text="The claim as it was worded and dated then.")
    method = models.JSONField()

    label = models.CharField(max_length=20, choices=LABEL_CHOICES)
    confidence = models.FloatField()
    probabilities = models.JSONField()
    net_score = models.FloatField()
    summary = models.TextField()
    reason = models.TextField()
    notes = models.JSONField(default=list)
    parts = models.JSONField(default=list)
    graph = models.JSONField(default=dict)
    pivotal_sources = models.JSONField(default=dict)

    signals = models.JSONField(default=dict)
    model_versions = models.JSONField(default=dict)
    weights = models.JSONField(default=dict)

    queries = models.JSONField(default=list)
    warnings = models.JSONField(default=list)
    earlier_checks = models.JSONField(default=list)
    extras = models.JSONField(default=dict, help_text="What optional stages add to the result.")
    sources_analyzed = models.PositiveIntegerField(default=0)
    timings = models.JSONField(default=dict, help_text="Seconds spent in each stage.")

    objects = VerdictQuerySet.as_manager()

    class Meta:
        get_latest_by = "id"
        constraints = [
            models.UniqueConstraint(
                fields=["run", "claim"],
                condition=models.Q(derived_from=None),
                name="a_check_judges_a_claim_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_label_display()} ({self.confidence:.0%})"


class Citation(AppendOnly):
    """A verdict's use of a passage, with the credibility that the source had at the time."""

    verdict = models.ForeignKey(Verdict, models.PROTECT, related_name="citations")
    passage = models.ForeignKey(Passage, models.PROTECT, related_name="citations")
    number = models.PositiveSmallIntegerField(help_text="As cited in the summary, from 1.")
    stance = models.CharField(max_length=12, choices=[(s.value, s.value) for s in Stance])
    probabilities = models.JSONField()
    similarity = models.FloatField()
    domain = models.CharField(max_length=255, blank=True, db_index=True)
    credibility = models.JSONField()
    voice = models.TextField(blank=True)
    notes = models.JSONField(default=list)
    signals = models.JSONField(default=dict)
    declared_stance = models.CharField(max_length=12, blank=True)
    set_by_editor = models.BooleanField(default=False)

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["verdict", "number"], name="one_citation_a_number")
        ]

    def __str__(self) -> str:
        return f"[{self.number}] {self.stance}"
