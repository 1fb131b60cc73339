"""Answers that were sent together."""

from typing import Self

from django.db import models

from accounts.models import Actor, Channel, Owned, OwnedQuerySet, PublicRecord
from claims.models import Check


class AnswerSetQuerySet(OwnedQuerySet["AnswerSet"]):
    def reachable_by_link(self, actor: Actor) -> Self:
        return self.filter(actor.may_open_by_link())


class AnswerSet(PublicRecord, Owned):
    """A batch of answers, or a comparison of named ones."""

    channel = models.CharField(max_length=8, choices=Channel)
    is_comparison = models.BooleanField(default=False)

    objects = AnswerSetQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Answers {self.public_id}"


class SetMember(models.Model):
    """One answer of a set. It has a check, or the reason why it was refused."""

    answer_set = models.ForeignKey(AnswerSet, models.CASCADE, related_name="members")
    position = models.PositiveSmallIntegerField()
    name = models.TextField(blank=True)
    run = models.ForeignKey(Check, models.CASCADE, null=True, blank=True, related_name="+")
    error_code = models.CharField(max_length=32, blank=True)
    error_message = models.TextField(blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["answer_set", "position"], name="one_answer_a_place")
        ]

    def __str__(self) -> str:
        return self.name or f"Answer {self.position + 1}"
