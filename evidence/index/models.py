"""The index's tables. They are the same on every database, so an installation can move whole."""

import secrets

from django.db import models

from evidence.index.fields import VectorField


def new_stamp() -> int:
    return secrets.randbits(62)


class Collection(models.Model):
    """Writers lock this row, so a collection's entries appear in the order of their ids."""

    name = models.CharField(max_length=200, unique=True)
    size = models.PositiveBigIntegerField(default=0)
    term_count = models.PositiveBigIntegerField(default=0)
    languages = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """On SQLite, triggers keep the full-text table in step. Altering this table drops them."""

    collection = models.ForeignKey(
        Collection, models.DO_NOTHING, related_name="entries", db_index=False
    )
    key = models.TextField()
    text = models.TextField()
    language = models.CharField(max_length=8)
    terms = models.TextField()

    class Meta:
        verbose_name_plural = "entries"
        indexes = [models.Index(fields=["collection", "id"], name="entries_in_order")]
        constraints = [
            models.UniqueConstraint(fields=["collection", "key"], name="one_entry_a_key")
        ]

    def __str__(self) -> str:
        return self.key


class Term(models.Model):
    """How many entries hold a term. Postgres's full-text index does not say."""

    text = models.CharField(max_length=120, primary_key=True)
    entries = models.BigIntegerField()

    def __str__(self) -> str:
        return self.text


class Space(models.Model):
    """One model's vectors for one collection."""

    collection = models.ForeignKey(Collection, models.DO_NOTHING, related_name="spaces")
    revision = models.CharField(max_length=64)
    dimensions = models.PositiveIntegerField()
    embedded_through = models.BigIntegerField(default=0)
    """Every entry up to this id has its vector."""
    foreign_embedded_through = models.BigIntegerField(default=0)
    """The same, for the entries that are not English."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["collection", "revision"], name="one_space_a_model")
        ]

    def __str__(self) -> str:
        return f"{self.collection} by {self.revision}"


class Vector(models.Model):
    # Postgres cannot add a space's index while checks of foreign keys are pending on this table.
    space = models.ForeignKey(Space, models.DO_NOTHING, related_name="+", db_constraint=False)
    entry = models.ForeignKey(
        Entry, models.DO_NOTHING, related_name="vectors", db_constraint=False, db_index=False
    )
    numbers = VectorField()
    stamp = models.BigIntegerField(default=new_stamp)
    """Tells this row from one that had its id before a rollback or a restore."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entry", "space"], name="one_vector_a_space")
        ]

    def __str__(self) -> str:
        return f"Vector of entry {self.entry_id}"
