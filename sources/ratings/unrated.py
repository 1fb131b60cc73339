"""A score from 0 to 1 for a site that the desk has not rated. 0.5 is the default weight.

What a site controls can only take points away. Only outside ratings can add them.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from sources.types import Document

NEUTRAL = 0.5
LOWEST = 0.05
BEST_WEIGHT_FACTOR = 1.3

_SAMPLE_CHARACTERS = 5000
_FEWEST_WORDS = 40
_BAIT = re.compile(
    r"you won.t believe|(?:they|doctors|the media) (?:don.t want you to|won.t tell you|hate this)"
    r"|share (?:this )?before|wake up,? (?:sheeple|people)|shocking truth|miracle cure",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class SiteScore:
    value: float
    reasons: tuple[str, ...]

    @property
    def weight_factor(self) -> float:
        if self.value <= NEUTRAL:
            return self.value / NEUTRAL
        return 1 + (BEST_WEIGHT_FACTOR - 1) * (self.value - NEUTRAL) / (1 - NEUTRAL)


def score_site(
    *, listed: Mapping[str, float], registered_on: date | None, page: Document | None
) -> SiteScore:
    """`listed` is each imported list's score. `page` is None unless we fetched it ourselves."""
    start = sum(listed.values()) / len(listed) if listed else NEUTRAL
    reasons = [f"{name} scores it {score:.2f}." for name, score in sorted(listed.items())]
    signs = [*_age_signs(registered_on), *(_page_signs(page) if page else ())]
    reasons += [f"{sign} (−{cost:.2f})." if cost else f"{sign}." for sign, cost in signs]
    value = max(LOWEST, start - sum(cost for _, cost in signs))
    return SiteScore(round(value, 2), tuple(reasons or ["Nothing is known about this site."]))


def _age_signs(registered_on: date | None) -> Iterator[tuple[str, float]]:
    if registered_on:
        days = (date.today() - registered_on).days
        cost = 0.2 if days < 90 else 0.1 if days < 365 else 0
        yield f"Its domain was registered on {registered_on}", cost


def _page_signs(page: Document) -> Iterator[tuple[str, float]]:
    is_secure = page.url.lower().startswith("https:")
    yield ("It uses HTTPS", 0) if is_secure else ("It does not use HTTPS", 0.04)
    yield ("The page names its author", 0) if page.author else ("The page names no author", 0.02)
    yield ("The page is dated", 0) if page.published else ("The page has no date", 0.02)

    sample = f"{page.title}\n{page.text[:_SAMPLE_CHARACTERS]}"
    words = sample.split()
    if _BAIT.search(sample):
        yield "It uses the wording of clickbait", 0.1
    if len(words) >= _FEWEST_WORDS:
        if sum(word.isupper() and len(word) > 4 for word in words) > len(words) * 0.08:
            yield "Many words are in capitals", 0.05
        if sample.count("!") > max(2, len(words) * 0.02):
            yield "It is full of exclamation marks", 0.05
