"""Runs of the pipeline. Other records call theirs `run`: Django reserves the name `check`."""

from typing import Self

from django.db import models

from accounts.models import Actor, Channel, Owned, OwnedQuerySet, PublicRecord
from claims.models.intake import Appearance, Claim, Submission
from claims.options import CheckOptions
from claims.stages import Stage
from verifact.serial import from_json


class CheckQuerySet(OwnedQuerySet["Check"]):
    def reachable_by_link(self, actor: Actor) -> Self:
        return self.filter(actor.may_open_by_link())


class Check(PublicRecord, Owned):
    """One run of the pipeline: the job row."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        SUCCEEDED = "succeeded"
        FAILED = "failed"
        CANCELLED = "cancelled"

    class Priority(models.IntegerChoices):
        INTERACTIVE = 0
        BATCH = 1
        RECHECK = 2

    OPEN = (Status.QUEUED, Status.RUNNING)

    submission = models.ForeignKey(Submission, models.PROTECT, related_name="checks")
    channel = models.CharField(max_length=8, choices=Channel)
    options = models.JSONField(default=dict)
    priority = models.PositiveSmallIntegerField(choices=Priority, default=Priority.INTERACTIVE)
    batch = models.CharField(max_length=64, blank=True, db_index=True)

    status = models.CharField(max_length=12, choices=Status, default=Status.QUEUED)
    stage = models.CharField(max_length=12, default=Stage.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    lease = models.CharField(max_length=32, blank=True, help_text="Only its holder may write.")
    heartbeat_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    error_code = models.CharField(max_length=32, blank=True)
    error_message = models.TextField(blank=True)
    warnings = models.JSONField(default=list, blank=True)
    claims_left = models.PositiveIntegerField(default=0, help_text="Found, but past the limit.")
    set_aside = models.JSONField(default=list, blank=True, help_text="Uncheckable sentences.")

    objects = CheckQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["status", "priority", "id"])]

    def __str__(self) -> str:
        return f"Check {self.public_id}"

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def requester(self) -> Actor:
        """Whose eyes the check looks through."""
        return Actor(Channel(self.channel), self.owner_user, self.owner_partner)

    @property
    def chosen_options(self) -> CheckOptions:
        return from_json(CheckOptions, self.options)


class CheckEntry(models.Model):
    """A claim that a check has to judge. It ends with a verdict or an error."""

    run = models.ForeignKey(Check, models.CASCADE, related_name="entries")
    position = models.PositiveSmallIntegerField(help_text="0 is the main claim.")
    claim = models.ForeignKey(Claim, models.PROTECT, related_name="entries")
    appearance = models.ForeignKey(Appearance, models.PROTECT, related_name="+")
    verdict = models.OneToOneField(
        "Verdict", models.PROTECT, null=True, blank=True, related_name="entry"
    )
    error_code = models.CharField(max_length=32, blank=True)
    error_message = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]
        verbose_name_plural = "check entries"
        constraints = [
            models.UniqueConstraint(fields=["run", "position"], name="one_entry_a_place")
        ]

    def __str__(self) -> str:
        return f"Claim {self.position + 1} of check {self.run_id}"

    @property
    def is_open(self) -> bool:
        return self.verdict_id is None and not self.error_code
