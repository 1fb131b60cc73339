"""Give entries their vectors. Work is saved batch by batch, so it resumes where it stopped."""

from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.db.models.functions import Greatest

from evidence.index.models import Collection, Entry, Space, Vector
from evidence.index.stores import get_store
from evidence.runtime import get_models
from verifact.nlp.embedder import Embedder, Vectors

BATCH = 200
SMALL_COLLECTION = 600
"""Embedded whole by whichever model a search needs, so that it crosses languages unasked."""

Progress = Callable[[int, int], None]
"""Told how many entries are done, and how many there are to do."""


def embedder_for(language: str) -> Embedder:
    models = get_models()
    return models.embedder if language == "en" else models.multilingual_embedder


def embed_pending(collection: str, progress: Progress | None = None) -> None:
    """Every entry gets a vector by the English model, and those not in English get a second."""
    found = Collection.objects.filter(name=collection, size__gt=0).first()
    if found is None:
        return
    models = get_models()
    backlogs = [Backlog(found, models.embedder)]
    if settings.VERIFACT_CROSS_LANGUAGE_SEARCH:
        backlogs.append(Backlog(found, models.multilingual_embedder))
    elif found.entries.exclude(language="en")[BATCH:].exists():
        # Fewer are left to the first search that needs them, to spare a large download.
        backlogs.append(Backlog(found, models.multilingual_embedder, only_foreign=True))
    done, total = 0, sum(backlog.entries().count() for backlog in backlogs) if progress else 0
    for backlog in backlogs:
        while embedded := backlog.embed_batch():
            done += embedded
            if progress:
                progress(done, max(done, total))


def embed_large_backlogs() -> None:
    """Periodic. A small backlog is left to the next search, which spares loading a model."""
    # A collection without a space has only ever been searched by keyword, as the desk's claims are.
    for collection in Collection.objects.filter(size__gt=SMALL_COLLECTION).exclude(spaces=None):
        if Backlog(collection, get_models().embedder).entries().exists():
            embed_pending(collection.name)


def catch_up(collection: Collection, embedder: Embedder) -> Space | None:
    """Before a search, embed a batch of what was added without a model, as from a page."""
    backlog = Backlog(collection, embedder)
    space = backlog.space
    if space and not collection.entries.filter(pk__gt=space.embedded_through).exists():
        return space
    is_for_all = embedder is get_models().embedder or settings.VERIFACT_CROSS_LANGUAGE_SEARCH
    if not is_for_all and collection.size > SMALL_COLLECTION:
        Backlog(collection, embedder, only_foreign=True).embed_batch()
    else:
        while backlog.embed_batch() == BATCH and collection.size <= SMALL_COLLECTION:
            pass
    return backlog.space


def drop_outdated_vectors(collection: str) -> None:
    """Those of models that the settings no longer name."""
    models = get_models()
    at_hand = [e for e in (models.embedder, models.multilingual_embedder) if e.local_folder()]
    spaces = Space.objects.filter(collection__name=collection)
    for space in spaces.exclude(revision__in=[embedder.revision for embedder in at_hand]):
        with transaction.atomic():
            get_store().close_space(space)
            Vector.objects.filter(space=space).delete()
            space.delete()


@dataclass(frozen=True)
class Backlog:
    """The entries of a collection that one model has yet to embed."""

    collection: Collection
    embedder: Embedder
    only_foreign: bool = False

    @property
    def space(self) -> Space | None:
        return self.collection.spaces.filter(revision=self.embedder.revision).first()

    def entries(self) -> QuerySet[Entry]:
        entries = self.collection.entries.order_by("pk")
        if space := self.space:
            entries = entries.filter(pk__gt=max(space.embedded_through, getattr(space, self._mark)))
        return entries.exclude(language="en") if self.only_foreign else entries

    def embed_batch(self) -> int:
        """How many entries were dealt with; 0 when none is left."""
        last = self.collection.entries.aggregate(last=Max("pk", default=0))["last"]
        texts = dict(self.entries().filter(pk__lte=last).values_list("pk", "text")[:BATCH])
        if not texts:
            return 0
        done = Vector.objects.filter(space=self.space, entry_id__in=list(texts))
        lacking = sorted(set(texts) - set(done.values_list("entry_id", flat=True)))
        vectors = self.embedder.embed([texts[pk] for pk in lacking])
        through = max(texts) if len(texts) == BATCH else last
        self._store(dict(zip(lacking, vectors, strict=True)), through=through)
        return len(texts)

    @property
    def _mark(self) -> str:
        return "foreign_embedded_through" if self.only_foreign else "embedded_through"

    @transaction.atomic
    def _store(self, vectors: dict[int, Vectors], *, through: int) -> None:
        if not Collection.objects.select_for_update(no_key=True).filter(pk=self.collection.pk):
            return
        space = self.space or self._open_space(dimensions=len(next(iter(vectors.values()))))
        # Entries may have been removed while the model ran.
        present = Entry.objects.filter(pk__in=list(vectors)).order_by("pk")
        Vector.objects.bulk_create(
            [
                Vector(space=space, entry_id=pk, numbers=vectors[pk])
                for pk in present.values_list("pk", flat=True)
            ],
            ignore_conflicts=True,
        )
        Space.objects.filter(pk=space.pk).update(**{self._mark: Greatest(self._mark, through)})

    def _open_space(self, *, dimensions: int) -> Space:
        space = self.collection.spaces.create(
            revision=self.embedder.revision, dimensions=dimensions
        )
        get_store().open_space(space)
        return space
