"""A submitted text, cut into the pieces that the check page underlines."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from claims.detection.types import Uncheckable
from claims.models import Check, CheckEntry, Submission
from claims.types import Label
from dashboard import wording

_WITHOUT_A_VERDICT = {"pending": _("Checking…"), "failed": _("Check failed")}
_SET_ASIDE = {
    Uncheckable.OPINION: _("Opinion"),
    Uncheckable.QUESTION: _("Question"),
    Uncheckable.COMMAND: _("Command"),
    Uncheckable.PREDICTION: _("Prediction"),
    Uncheckable.NO_CLAIM: _("Nothing to check"),
}
# Past this, the text scrolls in a box, so that the verdicts stay within reach.
_LONG_TEXT = 1_800


@dataclass(frozen=True)
class Mark:
    number: int
    state: str
    """A label, `pending` or `failed`."""
    words: str


@dataclass(frozen=True)
class Piece:
    text: str
    marks: tuple[Mark, ...] = ()
    """One for each claim in it: a compound sentence has several."""

    @property
    def state(self) -> str:
        """A sentence is underlined as true only if every part of it is."""
        states = {mark.state for mark in self.marks}
        if len(states) == 1:
            return states.pop()
        if {Label.SUPPORTED, Label.REFUTED} <= states:
            return Label.CONFLICTING
        order = ("pending", Label.REFUTED, Label.CONFLICTING, "failed", Label.NOT_ENOUGH_EVIDENCE)
        return next(state for state in order if state in states)


def document_of(check: Check, entries: list[CheckEntry]) -> dict[str, Any] | None:
    """None for a single claim, and for an article that has not been read."""
    body = check.submission.body
    if check.submission.kind == Submission.Kind.CLAIM or not body:
        return None
    marks: dict[tuple[int, int], list[Mark]] = defaultdict(list)
    for number, entry in enumerate(entries, 1):
        for place in entry.appearance.places:
            marks[place].append(_mark(number, entry, check))
    pieces = []
    reached = 0
    for (start, end), found in sorted(marks.items()):
        start = max(start, reached)
        pieces += [Piece(body[reached:start]), Piece(body[start:end], tuple(found))]
        reached = max(end, start)
    return {
        "pieces": [*pieces, Piece(body[reached:])],
        "is_long": len(body) > _LONG_TEXT,
        "claims_left": check.claims_left,
        "set_aside": [{**s, "name": _SET_ASIDE[s["kind"]]} for s in check.set_aside],
    }


def _mark(number: int, entry: CheckEntry, check: Check) -> Mark:
    if entry.verdict:
        return Mark(number, entry.verdict.label, str(wording.VERDICTS[Label(entry.verdict.label)]))
    state = "pending" if entry.is_open and check.is_open else "failed"
    return Mark(number, state, str(_WITHOUT_A_VERDICT[state]))
