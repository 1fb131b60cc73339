"""An earlier check as results store and show it. No models and no database."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal

from evidence.factchecks.types import Change, Meaning, Review
from sources.types import Credibility, Flag


@dataclass(frozen=True)
class Match:
    review: Review
    origin: Literal["imported", "desk", "google", "page"]
    meaning: Meaning
    credibility: Credibility
    score: float
    changes: tuple[Change, ...]
    id: str = ""
    is_public: bool = True

    @property
    def is_same(self) -> bool:
        return not self.changes

    @property
    def applies(self) -> bool:
        """Whether the rating may stand as evidence."""
        trusted = self.credibility.can_decide and Flag.USER_GENERATED not in self.credibility.flags
        return self.is_same and self.meaning is not Meaning.UNKNOWN and trusted

    @property
    def publisher(self) -> str:
        """Anyone can write any name into a page's markup, so its address names its publisher."""
        if self.origin == "page" or self.credibility.publisher_id is not None:
            return self.credibility.publisher
        return self.review.publisher or self.credibility.publisher

    def to_entry(self, source_id: str = "") -> dict[str, Any]:
        review = self.review
        return {
            "id": self.id,
            "external_id": review.external_id,
            "origin": self.origin,
            "claim": review.claim,
            "title": review.title,
            "claimant": review.claimant,
            "rating": review.rating,
            "label": self.meaning.label,
            "grade": self.meaning.grade,
            "publisher": self.publisher,
            "established": Flag.FACT_CHECKER in self.credibility.flags,
            "url": review.url,
            "date": review.published.isoformat() if review.published else None,
            "score": round(self.score, 4),
            "relation": "same" if self.is_same else "related",
            "differences": [asdict(change) for change in self.changes],
            "applies": self.applies,
            "source_id": source_id,
        }


def deciding_entry(entries: Iterable[Mapping[str, Any]]) -> Mapping[str, Any] | None:
    """The best graded entry that applies. None if there is none, or if they take opposite sides."""
    # Any site can mark a page up. Unless it is a known fact-checker's, that only weighs in.
    graded = [
        entry
        for entry in entries
        if entry["applies"]
        and entry["grade"]
        and (entry["origin"] != "page" or entry["established"])
    ]
    if {"supported", "refuted"} <= {entry["label"] for entry in graded}:
        return None
    return max(graded, key=lambda entry: (entry["established"], entry["score"]), default=None)
