from dataclasses import fields

from django.core.exceptions import ValidationError
from django.db import models

from accounts.models import Owned, OwnedQuerySet, PublicRecord
from evidence.factchecks.ratings import RatingTable, fold
from evidence.factchecks.types import Meaning, Review

_MEANINGS = [(meaning.value, meaning.replace("_", " ").capitalize()) for meaning in Meaning]


class RatingPhrase(models.Model):
    """What one publisher's word for a rating means."""

    phrase = models.CharField(
        max_length=200, help_text="Letter case, punctuation and Latin accents are ignored."
    )
    meaning = models.CharField(
        max_length=12, choices=_MEANINGS, help_text="Unknown stops a phrase from counting."
    )
    language = models.CharField(max_length=8, blank=True, help_text="For finding it here only.")

    class Meta:
        ordering = ["language", "meaning", "phrase"]

    def __str__(self) -> str:
        return self.phrase

    def clean(self) -> None:
        folded = fold(self.phrase)
        if not folded:
            raise ValidationError({"phrase": "A phrase needs a letter or a digit."})
        for other in RatingPhrase.objects.exclude(pk=self.pk):
            if fold(other.phrase) == folded:
                raise ValidationError({"phrase": f"The table already has “{other}”. Edit that."})


def rating_table() -> RatingTable:
    """The table as it stands now, so that an admin's edit reaches checks already imported."""
    rows = RatingPhrase.objects.order_by("pk").values_list("phrase", "meaning")
    return RatingTable({fold(phrase): Meaning(meaning) for phrase, meaning in rows})


class FactCheck(PublicRecord, Owned):
    """A claim that someone has rated: another publisher, or the desk itself."""

    identity = models.CharField(max_length=64, unique=True, editable=False)
    is_own = models.BooleanField("the desk's own", default=False, db_index=True)
    own_meaning = models.CharField(
        max_length=12, choices=_MEANINGS, blank=True, help_text="Others' go through the table."
    )
    imported_from = models.CharField(max_length=255, blank=True)

    external_id = models.TextField(blank=True)
    claim = models.TextField()
    rating = models.TextField(blank=True)
    title = models.TextField(blank=True)
    body = models.TextField(blank=True)
    url = models.TextField(blank=True)
    publisher = models.TextField(blank=True)
    published = models.DateField(null=True, blank=True)
    claimant = models.TextField(blank=True)
    claim_date = models.DateField(null=True, blank=True)
    language = models.CharField(max_length=8, blank=True)

    objects = OwnedQuerySet.as_manager()

    def __str__(self) -> str:
        return self.claim[:120]

    @property
    def review(self) -> Review:
        return Review(**{field.name: getattr(self, field.name) for field in fields(Review)})
