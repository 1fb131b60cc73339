"""What every search provider looks like."""

from dataclasses import dataclass, field
from datetime import date
from typing import Protocol


@dataclass(frozen=True)
class Service:
    """An outside service, and how often it may be called by all workers together."""

    name: str
    title: str
    per_minute: int = 60
    burst: int = 1
    """Calls that may start together. No minute holds more than `per_minute` even so."""
    patience: float = 15.0
    """Seconds that a caller waits for its turn before doing without."""
    set_up: str = field(default="", repr=False)
    """Its address and key. When these change, its past failures are forgotten."""


@dataclass(frozen=True)
class Query:
    text: str
    language: str = "en"
    limit: int = 3
    allow_domains: tuple[str, ...] = ()
    block_domains: tuple[str, ...] = ()


@dataclass(frozen=True)
class Hit:
    url: str
    title: str = ""
    snippet: str = ""
    """Empty where the provider's terms forbid keeping it."""
    published: date | None = None


class Provider(Protocol):
    service: Service
    may_store: bool
    """Whether its terms let us keep results. If not, they are leads and nothing more."""
    is_supplement: bool
    """It covers one site, so it is asked beside the chain and never ends it."""

    def wording(self, query: Query) -> str:
        """The text as this provider needs it. Queries of equal wording cost one call."""

    def search(self, query: Query) -> list[Hit]:
        """Best first. Raises ProviderError; an empty list means that nothing matched."""
