"""From a reasoner's scores to probabilities: credibility, disagreement and the need to cite.

The trained reasoners never see a tier. Credibility is applied here, by a formula that only
ever moves towards the more credible side, so that this holds whatever was learnt.
"""

import math

import numpy as np

from claims.reasoner.exhibits import SIDES, Exhibit, Record
from evidence.stance.heads import Array, softmax
from evidence.types import Stance

SUPPORTED, REFUTED, CONFLICTING, UNVERIFIED = range(4)

CREDIBILITY_POWER = 1.5
FACT_CHECK_WEIGHT = 3.0
"""A published fact check of the very claim counts as this many times its publisher's weight."""
FLAT = 0.75
"""From this probability on, a passage states its side flatly."""
_LEEWAY = 0.5
_UNCITED = 0.9
"""A label without its citations keeps at most this multiple of the chance of "unverified"."""


def weigh(logits: Array, record: Record, cited: set[Stance]) -> Array:
    """The four labels' probabilities. A side that is not `cited` cannot lead."""
    logits = _without_false_certainty(logits, record)
    support, refutation = (CREDIBILITY_POWER * math.log(_trust(record, side)) for side in SIDES)
    probabilities = softmax(logits + np.array([support, refutation, min(support, refutation), 0]))
    allowed = [Stance.SUPPORTS in cited, Stance.REFUTES in cited, len(cited) == len(SIDES)]
    for label in np.flatnonzero(np.logical_not(allowed)):
        excess = max(0.0, probabilities[label] - _UNCITED * probabilities[UNVERIFIED]) / (
            1 + _UNCITED
        )
        probabilities[label] -= excess
        probabilities[UNVERIFIED] += excess
    return probabilities


def with_mixed_ratings(probabilities: Array, record: Record) -> Array:
    """A published rating of half true or misleading takes no side, yet is a verdict."""
    mixed = max((weight_of(e) for e in record.exhibits if e.is_rated_mixed), default=0.0)
    rivals = [e for side in SIDES for e in record.taking(side) if e.is_given]
    share = mixed / (mixed + 1 + max(map(weight_of, rivals), default=0.0))
    return (1 - share) * probabilities + share * np.eye(len(probabilities))[CONFLICTING]


def weight_of(exhibit: Exhibit) -> float:
    source = exhibit.reading.excerpt.source
    return source.credibility.weight * (FACT_CHECK_WEIGHT if source.declared_stance else 1.0)


def _trust(record: Record, side: Stance) -> float:
    """The weight of a side's most telling passage: 1 when its sources are all unrated."""
    exhibits = record.taking(side)
    if not exhibits:
        return 1.0
    strongest = max(exhibit.strength(side) for exhibit in exhibits)
    return max(weight_of(e) * e.strength(side) for e in exhibits) / strongest


def _without_false_certainty(logits: Array, record: Record) -> Array:
    """When both sides are flatly stated, wording settles little: leave room for credibility."""
    flat = [{e.voice for e in record.taking(side) if e.strength(side) >= FLAT} for side in SIDES]
    if not all(flat):
        return logits
    lead = 0.75 * math.log(len(flat[SUPPORTED]) / len(flat[REFUTED]))
    margin = np.clip(logits[SUPPORTED] - logits[REFUTED], lead - _LEEWAY, lead + _LEEWAY)
    level = np.logaddexp(logits[SUPPORTED], logits[REFUTED]) - np.logaddexp(margin / 2, -margin / 2)
    conflict = max(logits[CONFLICTING], level + 0.5)
    return np.array(
        [level + margin / 2, level - margin / 2, conflict, min(logits[UNVERIFIED], level - 1)]
    )
