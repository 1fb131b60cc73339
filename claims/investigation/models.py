from django.db import models

from claims.models import Check, CheckEntry


class Step(models.Model):
    """One turn of an investigation. It is stored as it goes, to be shown live and resumed."""

    class Tool(models.TextChoices):
        SEARCH = "search", "Search"
        READ_PAGE = "read_page", "Read page"
        LOOK_UP_SOURCE = "look_up_source", "Look up source"
        FIND_EARLIER_CHECKS = "find_earlier_checks", "Find earlier checks"

    class Planner(models.TextChoices):
        RULES = "rules"
        LLM = "llm"

    entry = models.ForeignKey(CheckEntry, models.CASCADE, related_name="steps")
    number = models.PositiveSmallIntegerField()
    planner = models.CharField(max_length=8, choices=Planner)
    reason = models.TextField()
    tool = models.CharField(max_length=24, choices=Tool)
    argument = models.TextField()
    haul = models.JSONField(null=True, help_text="What it found, less the sources' texts.")
    observation = models.TextField(blank=True, help_text="Empty until the step has ended.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["entry", "number"], name="one_step_a_turn")]

    def __str__(self) -> str:
        return f"Step {self.number}: {self.tool}"


class LlmUse(models.Model):
    """What a check has spent of its LLM budget, over all its claims and attempts."""

    run = models.OneToOneField(Check, models.CASCADE, related_name="llm_use")
    model = models.TextField()
    calls = models.PositiveIntegerField(default=0)
    tokens = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)

    def __str__(self) -> str:
        return f"{self.tokens} tokens for check {self.run_id}"
