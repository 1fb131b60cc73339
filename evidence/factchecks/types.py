"""A published fact check, and what its rating means."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from evidence.types import Stance


class Meaning(StrEnum):
    """The scale that every publisher's ratings are mapped to."""

    TRUE = "true"
    MOSTLY_TRUE = "mostly_true"
    PARTLY_TRUE = "partly_true"
    MOSTLY_FALSE = "mostly_false"
    FALSE = "false"
    UNPROVEN = "unproven"
    UNKNOWN = "unknown"

    @property
    def label(self) -> str | None:
        return _LABELS.get(self)

    @property
    def grade(self) -> str | None:
        """The step on the five-step scale from true to false, if it is on it."""
        return None if self in {Meaning.UNPROVEN, Meaning.UNKNOWN} else self.value

    @property
    def stance(self) -> Stance:
        sides = {"supported": Stance.SUPPORTS, "refuted": Stance.REFUTES}
        return sides.get(self.label or "", Stance.DISCUSSES)


_LABELS = {
    Meaning.TRUE: "supported",
    Meaning.MOSTLY_TRUE: "supported",
    Meaning.PARTLY_TRUE: "conflicting",
    Meaning.MOSTLY_FALSE: "refuted",
    Meaning.FALSE: "refuted",
    Meaning.UNPROVEN: "not_enough_evidence",
}


@dataclass(frozen=True)
class Review:
    """One claim and its rating, in the publisher's own words."""

    claim: str
    rating: str = ""
    title: str = ""
    url: str = ""
    publisher: str = ""
    """Who the markup says wrote it. Credibility follows the address, never this."""
    published: date | None = None
    claimant: str = ""
    claim_date: date | None = None
    language: str = ""
    external_id: str = ""
    body: str = field(default="", repr=False)


@dataclass(frozen=True)
class Change:
    """Something that sets a claim apart from an earlier one, in the words of each."""

    kind: str
    this: str = ""
    earlier: str = ""
