"""What passes between the stages that read evidence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

from sources.types import Credibility
from verifact.nlp.sentences import Span


class Stance(StrEnum):
    SUPPORTS = "supports"
    REFUTES = "refutes"
    DISCUSSES = "discusses"


class Origin(StrEnum):
    LIBRARY = "library"
    WEB = "web"
    SNIPPET = "snippet"
    SUPPLIED = "supplied"
    FACT_CHECK = "fact_check"


class StanceProbabilities(NamedTuple):
    supports: float
    refutes: float
    discusses: float


@dataclass(frozen=True)
class Statement:
    """A claim as it is checked."""

    text: str
    claim_date: date | None = None
    speaker: str = ""
    language: str = "en"
    context_url: str = ""
    context_text: str = field(default="", repr=False)
    """The article that made the claim. It and its copies are no evidence for the claim."""


@dataclass(frozen=True)
class SourceText:
    """A snapshot, with its credibility at the time of the check."""

    id: str
    text: str = field(repr=False)
    url: str = ""
    title: str = ""
    published: date | None = None
    language: str = "en"
    origin: Origin = Origin.SUPPLIED
    credibility: Credibility = field(default_factory=Credibility)
    spans: tuple[Span, ...] = ()
    """The passages that a search already picked. Empty means that the whole text is open."""
    declared_stance: Stance | None = None
    """Set on a published fact check of the same claim: its rating stands in for a reading."""
    declared_mixed: bool = False
    """That rating was mixed or misleading. Its stance alone, discusses, would not say so."""


@dataclass(frozen=True)
class Excerpt:
    """An exact span of a source."""

    source: SourceText
    start: int
    end: int
    similarity: float = 0.0

    @property
    def quote(self) -> str:
        return self.source.text[self.start : self.end]


@dataclass(frozen=True)
class Reading:
    """What one excerpt says about the claim."""

    excerpt: Excerpt
    stance: Stance
    probabilities: StanceProbabilities
    notes: tuple[str, ...] = ()
    """Plain sentences on anything that changed the reading, such as a differing number."""
    signals: Mapping[str, Any] = field(default_factory=dict)
    """The method's own measurements, as JSON, kept so that it can decide again."""
    set_by_editor: bool = False
    """An editor chose `stance`, and it outranks everything that a model measured."""
    voice: str = ""
    """The independent voice that it belongs to, or "" for none. Set when deciding."""


@dataclass(frozen=True)
class Findings:
    """All that the models measured. A verdict can be worked out from this without them."""

    readings: tuple[Reading, ...] = ()
    signals: Mapping[str, Any] = field(default_factory=dict)
    """Measurements over several excerpts, as JSON."""
    models: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The name and revision of each model and trained head that was used, by role."""
