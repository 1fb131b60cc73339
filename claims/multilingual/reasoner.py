"""Pools calibrated readings into scores for the four labels.

The labelled Vietnamese claims have one source each, so how sources add up cannot be learnt from
them. With one passage, the scores are that passage's own probabilities.
"""

import math
from collections import defaultdict

import numpy as np

from claims.reasoner.exhibits import SIDES, Exhibit, Record
from evidence.stance.heads import Array
from evidence.types import Stance, StanceProbabilities

_FLOOR = 0.01
_UNCONTESTED = -3.0
"""The log-odds of "mixed" against the weaker side, when no voice takes that side."""
_CONTESTED = 0.5
_FURTHER_VOICES = 0.5


class PoolingReasoner:
    def logits(self, record: Record) -> Array:
        voices = _by_voice(record)
        takers = [sum(max(v) == getattr(v, side) for v in voices) for side in SIDES]
        support, refutation = (
            max(_log_odds(voice, side) for voice in voices)
            + _FURTHER_VOICES * math.log(max(count, 1))
            for side, count in zip(SIDES, takers, strict=True)
        )
        mixed = min(support, refutation) + (_CONTESTED if all(takers) else _UNCONTESTED)
        return np.array([support, refutation, mixed, 0.0])


def _by_voice(record: Record) -> list[StanceProbabilities]:
    """What each independent voice says, in its most telling passage."""
    grouped: dict[str, list[Exhibit]] = defaultdict(list)
    for exhibit in record.distinct():
        grouped[exhibit.voice].append(exhibit)
    voices = []
    for exhibits in grouped.values():
        best = max(exhibits, key=lambda e: e.relevance * (1 - e.probabilities.discusses))
        joint = record.joint
        # Read together, passages may settle what none of them settles alone.
        if (
            joint
            and set(joint.members) <= {exhibit.key for exhibit in exhibits}
            and best.reading.stance == Stance.DISCUSSES
        ):
            voices.append(joint.probabilities)
        else:
            voices.append(best.probabilities)
    return voices


def _log_odds(voice: StanceProbabilities, side: Stance) -> float:
    """Against the passage settling nothing."""
    return math.log((getattr(voice, side) + _FLOOR) / (voice.discusses + _FLOOR))
