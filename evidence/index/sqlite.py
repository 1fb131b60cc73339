"""The embedded store: FTS5 for keywords, and one bit a dimension in memory for vectors."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from evidence.index.models import Space, Vector
from evidence.index.types import Clause
from verifact.nlp.embedder import Vectors

# Signs alone rank roughly, so several times the wanted number go on to be compared in full.
_OVERSAMPLING = 8
_LOADED_AT_ONCE = 5_000


class SqliteStore:
    def __init__(self) -> None:
        self._signs: dict[int, _Signs] = {}
        self._lock = threading.Lock()

    def holding(self, clauses: Sequence[Clause]) -> list[list[int]]:
        query = "SELECT rowid FROM index_fulltext WHERE index_fulltext MATCH %s LIMIT %s"
        found = []
        with connection.cursor() as cursor:
            for terms, limit in clauses:
                cursor.execute(query, [" AND ".join(f'"{term}"' for term in terms), limit])
                found.append([row[0] for row in cursor.fetchall()])
        return found

    def nearest(self, space: Space, vector: Vectors, limit: int) -> list[int]:
        with self._lock:
            signs = self._signs.get(space.pk)
            if signs is None or not signs.is_continued():
                signs = self._signs[space.pk] = _Signs(space)
            signs.load_new()
            while True:
                close = signs.closest(vector, limit * _OVERSAMPLING)
                rows = Vector.objects.filter(space=space, entry_id__in=close)
                stored = dict(rows.values_list("entry_id", "numbers"))
                if len(stored) == len(close):
                    break
                signs.forget_removed()
        if not stored:
            return []
        order = np.argsort(-(np.stack(list(stored.values())) @ vector))[:limit]
        return list(np.array(list(stored))[order].tolist())

    def open_space(self, space: Space) -> None:
        """The signs are loaded by the first search."""

    def close_space(self, space: Space) -> None:
        with self._lock:
            self._signs.pop(space.pk, None)


@dataclass
class _Signs:
    """The sign of each number of each vector: 48 bytes for 384 dimensions."""

    space: Space
    entry_ids: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    bits: NDArray[np.uint64] = field(default_factory=lambda: np.zeros((0, 0), np.uint64))
    """One row for each 64 dimensions, and one column for each entry."""
    last_id: int = 0
    last_stamp: int = 0

    def is_continued(self) -> bool:
        """Whether the table is still the one that was loaded, with at most more rows."""
        return Vector.objects.filter(pk=self.last_id, stamp=self.last_stamp).exists()

    def load_new(self) -> None:
        rows = Vector.objects.filter(space=self.space).order_by("pk")
        columns = rows.values_list("pk", "stamp", "entry_id", "numbers")
        while batch := list(columns.filter(pk__gt=self.last_id)[:_LOADED_AT_ONCE]):
            _, _, entry_ids, vectors = zip(*batch, strict=True)
            bits = _packed(np.stack(vectors))
            self.bits = np.hstack([self.bits, bits]) if len(self.entry_ids) else bits
            self.entry_ids = np.append(self.entry_ids, entry_ids)
            self.last_id, self.last_stamp = batch[-1][:2]

    def forget_removed(self) -> None:
        stored = Vector.objects.filter(space=self.space).values_list("entry_id", flat=True)
        kept = np.isin(self.entry_ids, np.fromiter(stored.iterator(), np.int64))
        self.entry_ids, self.bits = self.entry_ids[kept], self.bits[:, kept]

    def closest(self, vector: Vectors, limit: int) -> list[int]:
        if len(self.entry_ids) <= limit:
            return list(self.entry_ids.tolist())
        distances = np.zeros(len(self.entry_ids), np.uint16)
        for row, wanted in zip(self.bits, _packed(vector[None]).ravel(), strict=True):
            distances += np.bitwise_count(row ^ wanted)
        return list(self.entry_ids[np.argpartition(distances, limit)[:limit]].tolist())


def _packed(vectors: Vectors) -> NDArray[np.uint64]:
    signs = np.pad(vectors > 0, ((0, 0), (0, -vectors.shape[1] % 64)))
    return np.ascontiguousarray(np.packbits(signs, axis=1).view(np.uint64).T)
