"""How this desk works."""

from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models

from claims.models import LABEL_CHOICES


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


class DeskRules(models.Model):
    """There is at most one row."""

    needs_second_editor = models.BooleanField(default=True)
    needs_two_sources = models.BooleanField(default=True)
    blind_percent = models.PositiveSmallIntegerField(validators=[MaxValueValidator(100)])

    def __str__(self) -> str:
        return "The desk's rules"

    @classmethod
    def current(cls) -> "DeskRules":
        return cls.objects.first() or cls(pk=1, blind_percent=settings.DESK_STARTING_BLIND_PERCENT)
