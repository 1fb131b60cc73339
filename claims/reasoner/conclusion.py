"""The label that a record leads to, for the claim and for each of its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from claims.reasoner.exhibits import SIDES, Exhibit, Record, make_record
from claims.reasoner.weighing import (
    CONFLICTING,
    REFUTED,
    SUPPORTED,
    UNVERIFIED,
    weigh,
    with_mixed_ratings,
)
from claims.reasoner.weights import Reasoner
from claims.types import Label
from evidence.stance.findings import likeliest
from evidence.stance.heads import Array
from evidence.types import Stance, StanceProbabilities

NOTHING_FOUND = np.array([0.03, 0.03, 0.01, 0.93])
LEAST_ODDS = {Label.SUPPORTED: 2.0, Label.REFUTED: 1.5}
"""How many times likelier than its opposite a decided verdict must be."""
LEAST_ODDS_WITHOUT_ENTAILMENT = 5.0
"""Trained heads find support in shared words, so alone they must be surer to call a claim true."""
_SIDE_OF = {Label.SUPPORTED: Stance.SUPPORTS, Label.REFUTED: Stance.REFUTES}
_SURE_OF_PART = 0.75


@dataclass(frozen=True)
class Conclusion:
    record: Record
    probabilities: Array
    parts: Mapping[str, "Conclusion"] = field(default_factory=dict)

    @property
    def label(self) -> Label:
        """The likeliest label, unless that would be a decided verdict with too much doubt."""
        label = list(Label)[int(self.probabilities.argmax())]
        if not label.is_decided or self._is_clear(label):
            return label
        is_contested = all(self.record.taking(side) for side in SIDES)
        if is_contested and self.probabilities[CONFLICTING] > self.probabilities[UNVERIFIED]:
            return Label.CONFLICTING
        return Label.NOT_ENOUGH_EVIDENCE

    @property
    def confidence(self) -> float:
        return float(self.probabilities[list(Label).index(self.label)])

    @property
    def sides(self) -> tuple[Stance, ...]:
        """The sides that the label needs a citation for."""
        if self.label == Label.CONFLICTING:
            return SIDES
        return (_SIDE_OF[self.label],) if self.label.is_decided else ()

    def _is_clear(self, label: Label) -> bool:
        odds = LEAST_ODDS[label]
        by_parts = self.parts and all(p.label == Label.SUPPORTED for p in self.parts.values())
        if label == Label.SUPPORTED and not (self.record.is_entailed or by_parts):
            odds = LEAST_ODDS_WITHOUT_ENTAILMENT
        opposite, own = sorted(self.probabilities[[SUPPORTED, REFUTED]])
        return bool(own >= odds * opposite)


def conclude(record: Record, reasoner: Reasoner, parts: Sequence[str] = ()) -> Conclusion:
    cited = {side for side in SIDES if record.taking(side) or joint_witnesses(record, side)}
    # With no side open to any passage, there is nothing to ask the reasoner about.
    is_open = cited or any(e.strength(side) for e in record.exhibits for side in SIDES)
    probabilities = weigh(reasoner.logits(record), record, cited) if is_open else NOTHING_FOUND
    judged = {part: conclude(_part_record(record, part), reasoner) for part in parts}
    probabilities = _with_parts(probabilities, list(judged.values()))
    return Conclusion(record, with_mixed_ratings(probabilities, record), judged)


def joint_witnesses(record: Record, side: Stance) -> list[Exhibit]:
    """The passage to cite when the joint reading takes a side that none takes alone."""
    joint = record.joint
    if joint is None or likeliest(joint.probabilities) != side:
        return []
    members = [
        exhibit
        for exhibit in record.exhibits
        if exhibit.key in joint.members
        and exhibit.reading.stance == Stance.DISCUSSES
        and side in exhibit.reading.signals.get("open_to", SIDES)
    ]
    best = max(members, key=lambda exhibit: exhibit.strength(side), default=None)
    return [exhibit for exhibit in members if best and exhibit.key == best.key]


def _part_record(record: Record, part: str) -> Record:
    exhibits = []
    for exhibit in record.exhibits:
        reading = exhibit.reading
        own = reading.signals.get("parts", {}).get(part)
        # An editor who says that a passage refutes the claim has not said which part.
        if own and not (exhibit.is_given and reading.stance != Stance.REFUTES):
            probabilities = StanceProbabilities(*own["probabilities"])
            stance = likeliest(probabilities)
            if not (exhibit.is_given and stance == Stance.SUPPORTS):
                reread = replace(reading, stance=stance, probabilities=probabilities, signals=own)
                exhibits.append(Exhibit.of(replace(reread, set_by_editor=False)))
        elif reading.stance == Stance.SUPPORTS:
            exhibits.append(exhibit)
    return make_record(exhibits, {}, record.claim_names)


def _with_parts(whole: Array, parts: list[Conclusion]) -> Array:
    """A false part keeps the whole from being true, and parts can settle an open whole."""
    result = whole.copy()
    false = [part.confidence for part in parts if part.label == Label.REFUTED]
    true = [part.confidence for part in parts if part.label == Label.SUPPORTED]
    if false:
        # What is false in one part and true in another is still false if it read so whole.
        to = CONFLICTING if true and whole.argmax() == SUPPORTED else REFUTED
        _move(result, SUPPORTED, to, max(*false, 0.6))
        if max(false) >= _SURE_OF_PART:
            _move(result, UNVERIFIED, to, max(false))
    elif true and len(true) == len(parts) and min(true) >= _SURE_OF_PART:
        _move(result, UNVERIFIED, SUPPORTED, float(np.prod(true)))
    return result


def _move(probabilities: Array, source: int, target: int, share: float) -> None:
    moved = probabilities[source] * share
    probabilities[source] -= moved
    probabilities[target] += moved
