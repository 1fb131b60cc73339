from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from claims.case import Case, Haul
from evidence.types import SourceText


@dataclass(frozen=True)
class SuppliedFinder:
    """Evidence that came with the claim."""

    sources: Sequence[SourceText]

    def find(self, case: Case) -> Iterator[Haul]:
        yield Haul(sources=tuple(self.sources))
