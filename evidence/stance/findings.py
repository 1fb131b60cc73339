"""Turn measurements into readings, and into the JSON signals that a verdict is decided from."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from evidence.cues import Cues
from evidence.ranking import MAX_QUOTE_CHARS, Passage
from evidence.stance.heads import Array, Head, untrained
from evidence.stance.reader import JointMeasurement, Measurement, Measurements
from evidence.types import Excerpt, Findings, Reading, SourceText, Stance, StanceProbabilities
from verifact.nlp.keywords import words
from verifact.nlp.nli import LABELS
from verifact.nlp.text import digest

_CERTAIN = 0.96
_LARGE_MODEL_SHARE = 0.75


def wording_key(excerpt: Excerpt) -> str:
    """The same for every copy of a passage."""
    return digest(*words(excerpt.quote))[:12]


def certain(stance: Stance) -> StanceProbabilities:
    """The probabilities of a stance that a person gave."""
    return StanceProbabilities(*(_CERTAIN if s == stance else (1 - _CERTAIN) / 2 for s in Stance))


def likeliest(probabilities: Sequence[float]) -> Stance:
    return list(Stance)[int(np.argmax(probabilities))]


def declared_reading(source: SourceText, stance: Stance) -> Reading:
    """A published fact check's rating, which stands in for a model's reading."""
    start, end = source.spans[0] if source.spans else (0, min(len(source.text), MAX_QUOTE_CHARS))
    note = "This is a published fact check of the same claim, and its rating is taken as given."
    signals = {"rated_mixed": True} if source.declared_mixed else {}
    return Reading(Excerpt(source, start, end, 1.0), stance, certain(stance), (note,), signals)


def passage_inputs(measurement: Measurement) -> dict[str, float]:
    """What the passage head sees beside the model's output."""
    cues = measurement.cues.features if measurement.cues else {}
    return {**cues, **_fit([measurement.passage]), "coverage": measurement.coverage}


def joint_inputs(joint: JointMeasurement) -> dict[str, float]:
    return {**_fit(joint.members), "coverage": joint.coverage}


def interpret(
    measurements: Measurements, passage_head: Head | None, joint_head: Head | None
) -> Findings:
    readings = [_reading(measurement, passage_head) for measurement in measurements.passages]
    if (joint := measurements.joint) is None:
        return Findings(tuple(readings))
    together = _stances(joint.output, joint_inputs(joint), joint_head)
    members = [wording_key(member.excerpt) for member in joint.members]
    rules = _shared_rules([m for m in measurements.passages if m.passage in joint.members])
    if len(members) == 1:
        readings = [
            _reread(reading, measurement, together)
            if members == [wording_key(reading.excerpt)]
            else reading
            for reading, measurement in zip(readings, measurements.passages, strict=True)
        ]
    signals = {
        "members": members,
        "seen": sorted({wording_key(reading.excerpt) for reading in readings}),
        "probabilities": _rounded(rules.apply(StanceProbabilities(*together))),
        "nli": _rounded(rules.apply(StanceProbabilities(*np.exp(joint.output[: len(LABELS)])))),
    }
    return Findings(tuple(readings), {"joint": signals})


def _reading(measurement: Measurement, head: Head | None) -> Reading:
    cues = measurement.cues
    inputs = passage_inputs(measurement)
    probabilities = _ruled(_stances(measurement.output, inputs, head), measurement)
    signals: dict[str, Any] = {
        "nli": list(_ruled(np.exp(measurement.output[: len(LABELS)]), measurement)),
        "relevance": round(inputs["relevance"], 4),
        "coverage": round(measurement.coverage, 4),
    }
    if cues:
        signals["cues"] = {name: round(value, 4) for name, value in cues.features.items() if value}
        signals["open_to"] = [
            stance.value
            for stance in Stance
            if stance not in cues.barred and cues.forced in {None, stance}
        ]
    if measurement.parts:
        parts = {text: _reading(part, head) for text, part in measurement.parts.items()}
        signals["parts"] = {
            text: {**part.signals, "probabilities": list(part.probabilities)}
            for text, part in parts.items()
        }
    notes = cues.notes if cues else ()
    excerpt = measurement.passage.excerpt
    return Reading(excerpt, likeliest(probabilities), probabilities, notes, signals)


def _reread(reading: Reading, measurement: Measurement, second: Array) -> Reading:
    """The large model read this very passage alone, so its reading leads."""
    first = np.array(reading.probabilities)
    probabilities = _ruled(first + _LARGE_MODEL_SHARE * (second - first), measurement)
    return replace(reading, stance=likeliest(probabilities), probabilities=probabilities)


def _shared_rules(members: Sequence[Measurement]) -> Cues:
    """What the rules bar or force in every member holds for them together too."""
    cues = [member.cues or Cues({}) for member in members]
    forced = {own.forced for own in cues}
    barred = frozenset.intersection(*(own.barred for own in cues))
    return Cues({}, forced.pop() if len(forced) == 1 else None, barred)


def _stances(output: Any, inputs: dict[str, float], head: Head | None) -> Array:
    return head.probabilities(output, inputs) if head else untrained(output, inputs["relevance"])


def _ruled(stances: Array, measurement: Measurement) -> StanceProbabilities:
    probabilities = StanceProbabilities(*stances)
    if measurement.cues:
        probabilities = measurement.cues.apply(probabilities)
    return StanceProbabilities(*_rounded(probabilities))


def _fit(passages: Sequence[Passage]) -> dict[str, float]:
    relevance = max(passage.relevance for passage in passages)
    return {
        "relevance": relevance,
        "barely_relevant": max(0.0, 1 - relevance / 0.6),
        "similarity": max(passage.excerpt.similarity for passage in passages),
    }


def _rounded(values: Iterable[float]) -> list[float]:
    return [round(float(value), 5) for value in values]
