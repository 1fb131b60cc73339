"""What the sources layer hands upwards."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum


class Flag(StrEnum):
    FACT_CHECKER = "fact_checker"
    WIRE = "wire"
    OFFICIAL = "official"
    STATE_RUN = "state_run"
    SATIRE = "satire"
    USER_GENERATED = "user_generated"
    BLOCKED = "blocked"


DEFAULT_WEIGHT = 1.0


@dataclass(frozen=True)
class Credibility:
    """Who stands behind an address, and how much that counts."""

    publisher: str = ""
    domain: str = ""
    """The registrable domain that served the page, or "" where there is no address."""
    tier: str = "Unrated"
    weight: float = DEFAULT_WEIGHT
    owner_group: str = ""
    flags: frozenset[Flag] = frozenset()
    publisher_id: int | None = None
    score: float | None = None
    """From 0 to 1, for a site that the desk has not rated."""
    reasons: tuple[str, ...] = ()

    @property
    def can_decide(self) -> bool:
        return self.weight > 0 and not self.flags & {Flag.SATIRE, Flag.BLOCKED}


@dataclass(frozen=True)
class Document:
    """A file or page as it was read."""

    text: str
    url: str = ""
    title: str = ""
    author: str = ""
    published: date | None = None
    media_type: str = "text/plain"
    original: bytes = field(default=b"", repr=False)
    is_snippet: bool = False
    """The page could not be read, and this is a search engine's excerpt of it."""
