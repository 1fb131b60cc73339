"""The plain reasoner: a linear model over a few summaries of the evidence."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from claims.reasoner.exhibits import SIDES, Exhibit, Record
from evidence.cues import dispute
from evidence.stance.heads import Array
from evidence.types import Stance

_DOUBTS = {
    "disputed": ("debunk_words", "debunk_title", "debunked"),
    "hearsay": ("reported", "question"),
}


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 0.005), 0.995)
    return math.log(bounded / (1 - bounded))


def summarise(record: Record) -> dict[str, float]:
    """Nothing here describes the claim's wording or counts the sources that say nothing."""
    exhibits = record.distinct()
    features = {
        "relevance": max(exhibit.relevance for exhibit in exhibits),
        "coverage": max(exhibit.coverage for exhibit in exhibits),
        "disagreement": min(max(e.strength(side) for e in exhibits) for side in SIDES),
    }
    for name, cues in _DOUBTS.items():
        features[name] = max(e.relevance * e.cues.get(cue, 0.0) for e in exhibits for cue in cues)
    for cue in dispute.FEATURES:
        share = np.mean([exhibit.cues.get(cue, 0.0) for exhibit in exhibits])
        features[cue] = features["relevance"] * math.sqrt(share)
    for side in SIDES:
        features |= {f"{side}.{name}": value for name, value in _side(exhibits, side).items()}
    return features | joint_features(record)


def joint_features(record: Record) -> dict[str, float]:
    if record.joint is None:
        return {}
    features: dict[str, float] = {}
    for side in SIDES:
        trained, raw = getattr(record.joint.probabilities, side), getattr(record.joint.nli, side)
        features |= {
            f"{side}.joint": trained,
            f"{side}.joint_odds": log_odds(trained),
            f"{side}.joint_nli_odds": log_odds(raw),
        }
    return features


@dataclass(frozen=True)
class FeatureModel:
    names: tuple[str, ...]
    parameters: Mapping[str, Array]

    def logits(self, record: Record) -> Array:
        features = summarise(record)
        inputs = np.array([features[name] for name in self.names])
        return inputs @ self.parameters["weight"] + self.parameters["bias"]


def _side(exhibits: list[Exhibit], side: Stance) -> dict[str, float]:
    voices: dict[str, list[Exhibit]] = defaultdict(list)
    for exhibit in exhibits:
        voices[exhibit.voice].append(exhibit)

    def own(exhibit: Exhibit) -> float:
        return exhibit.strength(side)

    def raw(exhibit: Exhibit) -> float:
        return float(getattr(exhibit.nli, side)) * exhibit.relevance

    def mean(value: Callable[[Exhibit], float]) -> float:
        """Over voices, so that many pages of one site weigh as one."""
        return float(np.mean([np.mean([value(e) for e in group]) for group in voices.values()]))

    peaks = [max(map(own, group)) for group in voices.values()]
    return {
        "best": max(peaks),
        "best_odds": log_odds(max(peaks)),
        "mean": mean(own),
        "voices": math.log1p(sum(peak**2 for peak in peaks)),
        "best_nli": max(map(raw, exhibits)),
        "mean_nli": mean(raw),
    }
