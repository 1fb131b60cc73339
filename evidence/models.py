from django.db import models

from accounts.models import AppendOnly, AppendOnlyQuerySet, Owned, OwnedQuerySet, PublicRecord
from evidence.types import Origin


class SnapshotQuerySet(OwnedQuerySet["Snapshot"], AppendOnlyQuerySet["Snapshot"]):  # type: ignore[override]
    pass


class Snapshot(PublicRecord, Owned, AppendOnly):
    """A source as it was read. "Public" lets anyone see excerpts; full copies are for the desk."""

    identity = models.CharField(max_length=64, unique=True, editable=False)
    origin = models.CharField(max_length=16, choices=[(o.value, o.value) for o in Origin])
    url = models.TextField(blank=True)
    title = models.TextField(blank=True)
    author = models.TextField(blank=True)
    published = models.DateField(null=True, blank=True)
    language = models.CharField(max_length=8, default="en")
    text = models.TextField()
    text_hash = models.CharField(max_length=64, db_index=True)
    media_type = models.CharField(max_length=128)
    original = models.BinaryField(default=b"")

    objects = SnapshotQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title or self.url or self.public_id


class Passage(AppendOnly):
    """A span of a snapshot. Offsets count code points."""

    snapshot = models.ForeignKey(Snapshot, models.PROTECT, related_name="passages")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["snapshot", "start", "end"], name="one_row_a_span"),
            models.CheckConstraint(
                condition=models.Q(start__lt=models.F("end")), name="span_is_not_empty"
            ),
        ]

    def __str__(self) -> str:
        return self.quote

    @property
    def quote(self) -> str:
        return self.snapshot.text[self.start : self.end]
