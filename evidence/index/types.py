"""What goes into the index and comes out of it, and what a database must do for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from verifact.nlp.embedder import Vectors

if TYPE_CHECKING:
    from evidence.index.models import Space


@dataclass(frozen=True)
class Item:
    key: str
    text: str
    language: str = "en"


@dataclass(frozen=True)
class Hit:
    collection: str
    key: str
    text: str
    score: float
    similarity: float
    """The cosine with the query, or 0 where the text has no vector yet."""
    keyword_score: float
    """BM25, scaled so that a text which has each word of the query once gets about 1."""


class Clause(NamedTuple):
    """Asks for up to `limit` entries that hold all of the terms."""

    terms: tuple[str, ...]
    limit: int


class Store(Protocol):
    """Finds candidates with a database's own indexes. Scoring is the same for every store."""

    def holding(self, clauses: Sequence[Clause]) -> list[list[int]]:
        """The ids of the entries that answer each clause."""

    def nearest(self, space: "Space", vector: Vectors, limit: int) -> list[int]:
        """The ids of entries among which the `limit` nearest to `vector` are likely to be."""

    def open_space(self, space: "Space") -> None:
        """Prepare for a space's vectors. Safe to repeat."""

    def close_space(self, space: "Space") -> None:
        """Release what `open_space` made."""
