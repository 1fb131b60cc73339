"""The credibility-weighted sum of the citations, which every result shows."""

import math
from collections.abc import Iterable

from evidence.types import Reading, Stance

CONFIDENCE_SIGNAL = "stance_confidence"
"""Where a method puts its confidence in a stance, if that is not the stance's probability."""

_DIRECTIONS = {Stance.SUPPORTS: 1, Stance.REFUTES: -1, Stance.DISCUSSES: 0}


def net_score(readings: Iterable[Reading]) -> float:
    return math.fsum(map(reading_score, readings))


def reading_score(reading: Reading) -> float:
    credibility = reading.excerpt.source.credibility
    if not credibility.can_decide:
        return 0.0
    similarity = max(reading.excerpt.similarity, 0.0)
    boost = 1 + (similarity - 0.5) / 2
    direction = _DIRECTIONS[reading.stance]
    return similarity * _confidence(reading) * direction * credibility.weight * boost


def _confidence(reading: Reading) -> float:
    if reading.set_by_editor:
        return 1.0
    probability = getattr(reading.probabilities, reading.stance)
    return float(reading.signals.get(CONFIDENCE_SIGNAL, probability))
