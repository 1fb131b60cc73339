"""What a method concludes about a claim."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol, runtime_checkable

from evidence.types import Findings, Reading, SourceText, Stance, Statement


class Label(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    CONFLICTING = "conflicting"
    NOT_ENOUGH_EVIDENCE = "not_enough_evidence"

    @property
    def verdict(self) -> str:
        return _VERDICTS[self]

    @property
    def is_decided(self) -> bool:
        return self.side is not None

    @property
    def side(self) -> Stance | None:
        """The stance that a citation must take to back this label."""
        return {Label.SUPPORTED: Stance.SUPPORTS, Label.REFUTED: Stance.REFUTES}.get(self)


_VERDICTS = {
    Label.SUPPORTED: "LIKELY TRUE",
    Label.REFUTED: "LIKELY FALSE",
    Label.CONFLICTING: "MIXED / MISLEADING",
    Label.NOT_ENOUGH_EVIDENCE: "UNVERIFIED",
}


class Depth(StrEnum):
    AUTO = "auto"
    FAST = "fast"
    THOROUGH = "thorough"


@dataclass(frozen=True)
class Part:
    """One part of a compound claim, judged alone."""

    text: str
    label: Label
    confidence: float


@dataclass(frozen=True)
class Judgement:
    label: Label
    confidence: float
    probabilities: Mapping[Label, float]
    net_score: float
    reason: str
    """One plain sentence on why this label was chosen."""
    readings: tuple[Reading, ...] = ()
    """Every reading of the findings, with its voice, the most telling first."""
    parts: tuple[Part, ...] = ()
    graph: Mapping[str, Any] = field(default_factory=dict)
    """JSON: `nodes` [{id, kind, label, ...}] and `edges` [{source, target, kind, ...}]."""
    pivotal_sources: Mapping[str, Label] = field(default_factory=dict)
    """Ids of the sources whose removal alone would change the label, and to what."""
    notes: tuple[str, ...] = ()
    """What a reader should know, such as the date that the claim was judged as of."""
    weights: Mapping[str, str] = field(default_factory=dict)
    """The name and digest of the trained weights that decided."""


Read = Callable[[Statement, Sequence[SourceText]], Findings]


class Method(Protocol):
    """A way to get from sources to a verdict."""

    def read(self, statement: Statement, sources: Sequence[SourceText]) -> Findings:
        """Cut, rank and read passages. This is the slow step, and the only one with models."""

    def decide(self, statement: Statement, findings: Findings) -> Judgement:
        """Weigh the findings. Quick and repeatable, so pages and audits can call it too.

        Readings may since have been removed, added, relabelled or given another credibility.
        """


@runtime_checkable
class Skimmer(Protocol):
    """A method with a quicker reading, whose work a full reading of the same sources reuses."""

    def skim(self, statement: Statement, sources: Sequence[SourceText]) -> Findings: ...


@dataclass(frozen=True)
class MethodOptions:
    name: str = "default"
    depth: Depth = Depth.AUTO
    reasoner: str = ""
    """Which trained reasoner decides. Empty means the one that measured best."""
    weights: str = "default"
    """A shipped set, default or commercial (no non-commercial data), or a trained file."""
    without: frozenset[str] = frozenset()
    """Parts switched off, for ablations."""
