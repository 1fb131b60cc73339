"""Add and remove texts. None of this needs a model."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet

from evidence.index.models import Collection, Entry, Term, Vector
from evidence.index.terms import terms_of
from evidence.index.types import Item
from verifact.nlp.text import normalise

BATCH = 500

Value = TypeVar("Value")


def add(collection: str, items: Iterable[Item]) -> None:
    """A key that is already there is replaced, and keeps its vectors if its text is the same."""
    for batch in batches(items):
        with transaction.atomic():
            _add(_locked(collection), {item.key: item for item in batch})


def remove(collection: str, keys: Iterable[str]) -> None:
    for batch in batches(keys):
        with transaction.atomic():
            locked = _locked(collection)
            _remove(locked, locked.entries.filter(key__in=batch))


def count(collection: str) -> int:
    return sum(Collection.objects.filter(name=collection).values_list("size", flat=True))


def refresh_terms(collection: str) -> None:
    """Work out every entry's terms again, as is needed when stemming has changed."""
    after = 0
    while True:
        with transaction.atomic():
            locked = _locked(collection)
            batch = list(locked.entries.filter(pk__gt=after).order_by("pk")[:BATCH])
            if not batch:
                return
            after = batch[-1].pk
            fresh = {e: " ".join(terms_of(locked, e.text, e.language)) for e in batch}
            stale = [entry for entry in batch if entry.terms != fresh[entry]]
            _tally(locked, [entry.terms for entry in stale], -1)
            for entry in stale:
                entry.terms = fresh[entry]
            Entry.objects.bulk_update(stale, ["terms"])
            _tally(locked, [entry.terms for entry in stale], +1)


def batches(values: Iterable[Value], size: int = BATCH) -> Iterator[list[Value]]:
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch


def _locked(name: str) -> Collection:
    return Collection.objects.select_for_update(no_key=True).get_or_create(name=name)[0]


def _add(collection: Collection, items: dict[str, Item]) -> None:
    wanted = {key: (normalise(item.text), item.language) for key, item in items.items()}
    known = collection.entries.filter(key__in=list(items))
    for key, text, language in known.values_list("key", "text", "language"):
        if wanted[key] == (text, language):
            del wanted[key]
    if not wanted:
        return
    _remove(collection, collection.entries.filter(key__in=list(wanted)))
    entries = Entry.objects.bulk_create(
        Entry(
            collection=collection,
            key=key,
            text=text,
            language=language,
            terms=" ".join(terms_of(collection, text, language)),
        )
        for key, (text, language) in wanted.items()
    )
    collection.languages = sorted({*collection.languages, *(e.language for e in entries)})
    _tally(collection, [entry.terms for entry in entries], +1)


def _remove(collection: Collection, entries: QuerySet[Entry]) -> None:
    if terms := dict(entries.values_list("pk", "terms")):
        Vector.objects.filter(entry_id__in=list(terms)).delete()
        Entry.objects.filter(pk__in=list(terms)).delete()
        _tally(collection, list(terms.values()), -1)


def _tally(collection: Collection, entries_terms: list[str], sign: int) -> None:
    """Keep the figures that BM25 needs."""
    split = [terms.split() for terms in entries_terms]
    collection.size += sign * len(split)
    collection.term_count += sign * sum(map(len, split))
    collection.save()
    changes = Counter(term for terms in split for term in set(terms))
    for batch in batches(changes.items(), 400):
        rows = ", ".join(["(%s, %s)"] * len(batch))
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO index_term (text, entries) VALUES {rows}"
                " ON CONFLICT (text) DO UPDATE SET entries = index_term.entries + excluded.entries",
                [value for term, times in batch for value in (term, sign * times)],
            )
        if sign < 0:
            Term.objects.filter(text__in=[term for term, _ in batch], entries__lte=0).delete()
