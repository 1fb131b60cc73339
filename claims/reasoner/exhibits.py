"""The readings that count towards a verdict, in a form that ignores their order and copies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from evidence.ranking import relevance_of
from evidence.stance.findings import certain, wording_key
from evidence.types import Reading, Stance, StanceProbabilities
from verifact.nlp.entities import find_names

SIDES = (Stance.SUPPORTS, Stance.REFUTES)
_USUAL_COVERAGE = 0.7
_ENTAILED = 0.1


@dataclass(frozen=True)
class Exhibit:
    """One reading as the reasoners see it."""

    reading: Reading
    key: str
    probabilities: StanceProbabilities
    nli: StanceProbabilities
    """The model's own probabilities, before the trained head and the rules."""
    relevance: float
    coverage: float
    cues: Mapping[str, float]

    @classmethod
    def of(cls, reading: Reading) -> "Exhibit":
        key = wording_key(reading.excerpt)
        if reading.set_by_editor or reading.excerpt.source.declared_stance:
            given = certain(reading.stance)
            return cls(reading, key, given, given, relevance=1.0, coverage=1.0, cues={})
        signals = reading.signals
        return cls(
            reading,
            key,
            reading.probabilities,
            StanceProbabilities(*signals.get("nli", reading.probabilities)),
            signals.get("relevance", relevance_of(reading.excerpt.similarity, None)),
            signals.get("coverage", _USUAL_COVERAGE),
            signals.get("cues", {}),
        )

    @property
    def voice(self) -> str:
        return self.reading.voice

    @property
    def is_given(self) -> bool:
        """A person took this stance: an editor, or the author of a published fact check."""
        return self.reading.set_by_editor or bool(self.reading.excerpt.source.declared_stance)

    @property
    def is_rated_mixed(self) -> bool:
        return bool(self.reading.signals.get("rated_mixed")) and not self.reading.set_by_editor

    @property
    def names(self) -> frozenset[str]:
        excerpt = self.reading.excerpt
        return names_in(excerpt.quote, excerpt.source.language)

    def strength(self, stance: Stance) -> float:
        return float(getattr(self.probabilities, stance.value))


@dataclass(frozen=True)
class Joint:
    """The reading of the best passages together."""

    members: tuple[str, ...]
    probabilities: StanceProbabilities
    nli: StanceProbabilities


@dataclass(frozen=True)
class Record:
    """All that counts for one claim."""

    exhibits: tuple[Exhibit, ...]
    joint: Joint | None = None
    claim_names: frozenset[str] = frozenset()

    def distinct(self) -> list[Exhibit]:
        """One exhibit for each wording of each voice."""
        firsts: dict[tuple[str, str], Exhibit] = {}
        for exhibit in self.exhibits:
            firsts.setdefault((exhibit.voice, exhibit.key), exhibit)
        return list(firsts.values())

    @property
    def is_entailed(self) -> bool:
        """Whether a person, or the last NLI model to read, found support before any training."""
        supporting = self.taking(Stance.SUPPORTS)
        if self.joint and not any(exhibit.is_given for exhibit in supporting):
            return self.joint.nli.supports >= _ENTAILED
        return any(exhibit.nli.supports >= _ENTAILED for exhibit in supporting)

    def taking(self, stance: Stance) -> list[Exhibit]:
        return [exhibit for exhibit in self.exhibits if exhibit.reading.stance == stance]


def counts(reading: Reading) -> bool:
    return bool(reading.voice) and reading.excerpt.source.credibility.can_decide


def make_record(
    exhibits: Iterable[Exhibit], signals: Mapping[str, Any], claim_names: frozenset[str]
) -> Record:
    ordered = sorted(
        exhibits, key=lambda e: (not e.is_given, -e.relevance, e.key, e.probabilities, e.voice)
    )
    return Record(tuple(ordered), _joint(signals.get("joint"), ordered), claim_names)


@lru_cache(maxsize=4096)
def names_in(text: str, language: str) -> frozenset[str]:
    return frozenset(name.text for name in find_names(text, language))


def _joint(stored: Mapping[str, Any] | None, exhibits: list[Exhibit]) -> Joint | None:
    """The joint reading, unless the evidence has changed under it."""
    if not stored or not set(stored["members"]) <= {exhibit.key for exhibit in exhibits}:
        return None
    for exhibit in exhibits:
        is_news = exhibit.key not in stored["seen"] and exhibit.reading.stance in SIDES
        if is_news or exhibit.reading.set_by_editor:
            return None
    return Joint(
        tuple(stored["members"]),
        StanceProbabilities(*stored["probabilities"]),
        StanceProbabilities(*stored["nli"]),
    )
