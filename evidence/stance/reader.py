"""Run the models over a claim's passages. What they measure is given a meaning in `findings`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from evidence.cues import Cues, inspect
from evidence.independence import assign_voices
from evidence.ranking import Passage, Ranker, most_relevant
from evidence.stance.gate import with_gate
from evidence.stance.joint import choose_members, joint_premise
from evidence.types import Reading, SourceText, Stance, StanceProbabilities, Statement
from verifact.nlp.clauses import split_claim
from verifact.nlp.keywords import coverage
from verifact.nlp.nli import NliModel

MIN_RELEVANCE = 0.25
"""Passages under this are about something else, and are not read at all."""
MAX_PASSAGES = 10
MAX_PARTS = 4
PASSAGES_PER_PART = 2


@dataclass(frozen=True)
class Measurement:
    """What the model and the rules made of one passage, against a claim or a part of it."""

    passage: Passage
    output: NDArray[np.float32]
    cues: Cues | None
    coverage: float
    """The share of the claim's content words that the passage has."""
    parts: Mapping[str, "Measurement"] = field(default_factory=dict)


@dataclass(frozen=True)
class JointMeasurement:
    members: tuple[Passage, ...]
    output: NDArray[np.float32]
    coverage: float


@dataclass(frozen=True)
class Measurements:
    passages: tuple[Measurement, ...] = ()
    joint: JointMeasurement | None = None


@dataclass(frozen=True)
class Reader:
    """A ranker and an NLI model for one language, or for several."""

    ranker: Ranker
    nli: NliModel
    without: frozenset[str] = frozenset()

    def measure(self, statement: Statement, sources: Sequence[SourceText]) -> Measurements:
        """Read each relevant passage alone."""
        ranked = self.ranker.rank(statement, sources)
        if "context" in self.without:
            ranked = [passage.alone() for passage in ranked]
        passages = most_relevant(self._relevant(ranked), MAX_PASSAGES)
        by_part = {
            part: self._read_part(statement, part, passages) for part in self._parts(statement)
        }
        return Measurements(
            tuple(
                replace(whole, parts={part: read[i] for part, read in by_part.items() if i in read})
                for i, whole in enumerate(self._read(statement, passages))
            )
        )

    def measure_jointly(
        self, statement: Statement, measurements: Measurements, model: NliModel
    ) -> Measurements:
        """Add one reading of the best passages together."""
        members = choose_members(_admissible(statement, measurements.passages))
        if not members:
            return measurements
        premise = joint_premise(members)
        [output] = self.ranker.memo.represent(model, [(premise, statement.text)])
        covered = coverage(statement.text, premise, statement.language)
        return replace(measurements, joint=JointMeasurement(tuple(members), output, covered))

    def _relevant(self, passages: Sequence[Passage]) -> list[Passage]:
        return [p for p in passages if "gate" in self.without or p.relevance >= MIN_RELEVANCE]

    def _parts(self, statement: Statement) -> list[str]:
        parts = [] if "parts" in self.without else split_claim(statement.text, statement.language)
        return parts if 1 < len(parts) <= MAX_PARTS else []

    def _read_part(
        self, statement: Statement, part: str, passages: Sequence[Passage]
    ) -> dict[int, Measurement]:
        """The readings of the passages nearest to this part, by their place in `passages`."""
        rescored = self.ranker.rescore(part, passages)
        best = most_relevant(self._relevant(rescored), PASSAGES_PER_PART)
        read = self._read(replace(statement, text=part), best)
        return {rescored.index(measurement.passage): measurement for measurement in read}

    def _read(self, statement: Statement, passages: Sequence[Passage]) -> list[Measurement]:
        pairs = [(passage.premise, statement.text) for passage in passages]
        return [
            Measurement(
                passage,
                output,
                self._cues(statement, passage),
                coverage(statement.text, passage.premise, statement.language),
            )
            for passage, output in zip(
                passages, self.ranker.memo.represent(self.nli, pairs), strict=True
            )
        ]

    def _cues(self, statement: Statement, passage: Passage) -> Cues | None:
        if "cues" in self.without:
            return None
        cues = inspect(statement, passage.excerpt)
        return cues if "gate" in self.without else with_gate(statement, passage, cues)


def _admissible(statement: Statement, measurements: Sequence[Measurement]) -> list[Passage]:
    """Leave out satire, blocked sources and echoes: in a joint reading they would still speak."""
    # Only support can be an echo, so each is tested as if it supported.
    support = StanceProbabilities(1.0, 0.0, 0.0)
    readings = [Reading(m.passage.excerpt, Stance.SUPPORTS, support) for m in measurements]
    return [
        measurement.passage
        for measurement, reading in zip(
            measurements, assign_voices(statement, readings), strict=True
        )
        if reading.voice and reading.excerpt.source.credibility.can_decide
    ]
