import re
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Actor, Visibility
from evidence.models import Snapshot
from verifact.nlp.text import one_line

COLLECTIONS = {Visibility.PUBLIC.value: "library", Visibility.DESK.value: "library:desk"}
SAMPLE_SOURCE = "sample"


class Status(models.TextChoices):
    ARRIVING = "arriving", "Being added"
    CURRENT = "current", "In the library"
    REPLACED = "replaced", "Replaced by a newer version"
    WITHDRAWN = "withdrawn", "Withdrawn"


class LibraryQuerySet(models.QuerySet["LibraryDocument"]):
    def visible_to(self, actor: Actor) -> Self:
        return self.filter(actor.may_see("snapshot"))

    def current(self) -> Self:
        return self.filter(status=Status.CURRENT)

    def sample(self) -> Self:
        return self.filter(source=SAMPLE_SOURCE)

    def mentioning(self, words: Iterable[str]) -> Self:
        """With each word in the title, the address or the source."""
        fields = ("snapshot__title", "snapshot__url", "source")
        # SQLite's `icontains` folds the case of ASCII letters only.
        patterns = (re.escape(one_line(word)) for word in words)
        each_word = [[Q(**{f"{name}__iregex": p}) for name in fields] for p in patterns]
        return self.filter(*(reduce(or_, places) for places in each_word))

    def with_details(self) -> Self:
        """With each snapshot's title and address, and without its contents."""
        return self.select_related("snapshot").defer("snapshot__text", "snapshot__original")


class LibraryDocument(models.Model):
    """A snapshot's place in the library. Only current ones are searched."""

    snapshot = models.OneToOneField(Snapshot, models.PROTECT, related_name="library_document")
    status = models.CharField(max_length=16, choices=Status, default=Status.ARRIVING)
    source = models.TextField(help_text="The file or address that it last came from.")
    passage_count = models.PositiveIntegerField("passages", default=0)
    added_at = models.DateTimeField(default=timezone.now)

    # Digests, because paths and addresses can be too long to index.
    source_key = models.CharField(max_length=64, db_index=True, editable=False)
    version_key = models.CharField(max_length=64, db_index=True, editable=False)
    """Shared by the versions of one file, or of one named row of it."""
    page_key = models.CharField(max_length=64, db_index=True, editable=False)
    """Shared by documents with one address, or by a file's rows that have none."""
    last_run = models.CharField(max_length=32, editable=False)
    is_compared = models.BooleanField(default=False, editable=False)
    """Whether the versions that it replaces have been looked for."""

    objects = LibraryQuerySet.as_manager()

    class Meta:
        verbose_name = "document"

    def __str__(self) -> str:
        return str(self.snapshot)

    @property
    def is_sample(self) -> bool:
        return self.source == SAMPLE_SOURCE

    @property
    def collection(self) -> str:
        return COLLECTIONS[self.snapshot.visibility]
