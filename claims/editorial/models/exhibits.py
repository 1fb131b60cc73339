from django.db import models

from accounts.models import User
from claims.models import Claim
from evidence.models import Passage
from evidence.types import Stance


class Exhibit(models.Model):
    """A passage in a claim's file, with what checkers made of it. It outlives every rerun."""

    class Way(models.TextChoices):
        FOUND = "found", "Found by the machine"
        URL = "url", "Added by address"
        FILE = "file", "Added from a file"
        SCREENSHOT = "screenshot", "Typed from a screenshot"
        QUOTE = "quote", "Quoted from a stored copy"
        PASTED = "pasted", "Pasted, with no stored copy of its source"

    class Standing(models.TextChoices):
        PRIMARY = "primary"
        SECONDARY = "secondary"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="exhibits")
    passage = models.ForeignKey(Passage, models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField(help_text="The [n] that write-ups cite it by.")
    way = models.CharField(max_length=12, choices=Way, default=Way.FOUND)
    reading = models.JSONField(help_text="What the models last measured.")
    stance = models.CharField(
        max_length=12,
        choices=[(stance.value, stance.value) for stance in Stance],
        blank=True,
        help_text="A checker's choice, which outranks the reading.",
    )
    standing = models.CharField(max_length=12, choices=Standing, blank=True)
    is_excluded = models.BooleanField(default=False)
    reason = models.TextField(blank=True)
    changed_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["claim", "number"], name="one_exhibit_a_number"),
            models.UniqueConstraint(fields=["claim", "passage"], name="one_exhibit_a_passage"),
        ]

    def __str__(self) -> str:
        return f"[{self.number}]"

    @property
    def is_edited(self) -> bool:
        """Whether a checker has changed what it means for the suggestion."""
        return self.is_excluded or bool(self.stance) or self.way != self.Way.FOUND
