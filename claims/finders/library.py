from collections.abc import Iterator
from dataclasses import dataclass

from accounts.models import Actor
from claims.case import Case, Haul
from evidence.library.search import as_sources, search_library

PASSAGES = 12


@dataclass(frozen=True)
class LibraryFinder:
    """The desk's own documents, as far as `actor` may see them."""

    actor: Actor
    passages: int = PASSAGES

    def find(self, case: Case) -> Iterator[Haul]:
        statement = case.statement
        hits = search_library(
            actor=self.actor, query=statement.text, language=statement.language, limit=self.passages
        )
        yield Haul(sources=tuple(as_sources(hits)))
