"""From verdicts to scores out of 10. docs/articles-and-answers.md gives the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean
from typing import Any

from claims.matching.entries import deciding_entry
from claims.types import Label

NEUTRAL_SCORE = 7.0
_VERIFIED_FROM = 6
_BANDS = {
    "true": (9, 10),
    "mostly_true": (7, 8),
    "partly_true": (5, 7),
    "mostly_false": (2, 3),
    "false": (0, 2),
}
_ESTABLISHED_BONUS = 0.5


class Badge(StrEnum):
    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"
    GREY = "grey"
    """Nothing to check."""


@dataclass(frozen=True)
class ClaimScore:
    value: float
    is_verified: bool
    published_rating: Mapping[str, Any] | None = None
    """The earlier check that set the score, if one did."""


def score_claim(
    label: str, probabilities: Mapping[str, float], earlier_checks: Sequence[Mapping[str, Any]] = ()
) -> ClaimScore:
    lean = probabilities.get(Label.SUPPORTED, 0) - probabilities.get(Label.REFUTED, 0)
    rating = deciding_entry(earlier_checks)
    # A rating sets the band, and our own reading the place within it.
    low, high = _BANDS[rating["grade"]] if rating else (0, 10)
    value = low + (high - low) * (1 + lean) / 2
    if rating and rating["established"]:
        value += _ESTABLISHED_BONUS if low >= 5 else -_ESTABLISHED_BONUS
    # Rounded first, so that the number shown is the number that was compared.
    value = round(min(max(value, 0.0), 10.0), 2)
    is_verified = value >= _VERIFIED_FROM and label != Label.NOT_ENOUGH_EVIDENCE
    return ClaimScore(value, is_verified, rating)


def score_answer(claims: Sequence[ClaimScore]) -> tuple[float, Badge]:
    if not claims:
        return NEUTRAL_SCORE, Badge.GREY
    share_verified = fmean(claim.is_verified for claim in claims)
    overall = round(5 * share_verified + fmean(claim.value for claim in claims) / 2, 2)
    return overall, Badge.GREEN if overall >= 7 else Badge.YELLOW if overall >= 4 else Badge.RED
