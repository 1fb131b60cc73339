"""What the detector finds in a text."""

from dataclasses import dataclass
from enum import StrEnum

from verifact.nlp.sentences import Span


class ClaimType(StrEnum):
    """In order of priority, between claims of like score."""

    STATISTICAL = "statistical"
    SCIENTIFIC = "scientific"
    DEFINITIVE = "definitive"
    TEMPORAL = "temporal"
    HISTORICAL = "historical"
    QUOTATION = "quotation"
    FACT = "fact"


class Uncheckable(StrEnum):
    OPINION = "opinion"
    QUESTION = "question"
    COMMAND = "command"
    PREDICTION = "prediction"
    NO_CLAIM = "no_claim"

    @property
    def reason(self) -> str:
        return _REASONS[self]


_REASONS = {
    Uncheckable.OPINION: "This is an opinion, which evidence cannot show to be true or false.",
    Uncheckable.QUESTION: "This is a question. Only a statement can be checked.",
    Uncheckable.COMMAND: "This is a command or a request, which is neither true nor false.",
    Uncheckable.PREDICTION: "This is a prediction or a promise, which cannot be checked yet.",
    Uncheckable.NO_CLAIM: "This makes no factual claim that is worth checking.",
}


@dataclass(frozen=True)
class Sentence:
    """A sentence, list item or table row of the text."""

    start: int
    end: int
    text: str
    """Without Markdown. A fragment is completed from its list's lead-in or its table's header."""
    speaker: str = ""
    heading: str = ""


@dataclass(frozen=True)
class DetectedClaim:
    text: str
    """Reworded to stand alone. This is what gets checked."""
    start: int
    end: int
    wording: str
    """The original, from `start` to `end`. The parts of a compound sentence share it."""
    before: str
    after: str
    type: ClaimType
    score: float
    repeats: tuple[Span, ...] = ()
    """Where the text makes the same claim again."""


@dataclass(frozen=True)
class SetAside:
    text: str
    start: int
    end: int
    kind: Uncheckable
    reason: str


@dataclass(frozen=True)
class Detection:
    claims: tuple[DetectedClaim, ...]
    """In order of priority."""
    set_aside: tuple[SetAside, ...]
    language: str
    warnings: tuple[str, ...] = ()
