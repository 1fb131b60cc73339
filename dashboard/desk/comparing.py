"""Texts cut into pieces, for a template to mark."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from claims.editorial.writing import Writeup
from verifact.nlp.sentences import Span

_TOKEN = re.compile(r"\S+\s*")
_FIELDS = {
    "rating": "Rating",
    "headline": "Headline",
    "body": "Body",
    "override_reason": "Reason for the override",
    "exception_reason": "Reason for the exception",
}


class Piece(NamedTuple):
    text: str
    mark: str = ""


def highlighted(text: str, spans: Iterable[Span | None]) -> list[Piece]:
    pieces, done = [], 0
    for start, end in sorted(span for span in spans if span):
        start = max(start, done)
        if start < end:
            pieces += [Piece(text[done:start]), Piece(text[start:end], "differs")]
            done = end
    return [*pieces, Piece(text[done:])]


def changes_between(old: Writeup, new: Writeup) -> list[tuple[str, list[Piece]]]:
    """Word by word, for each field that either has."""
    texts = [(t, str(old.values[n] or ""), str(new.values[n] or "")) for n, t in _FIELDS.items()]
    return [(title, _changes(before, after)) for title, before, after in texts if before or after]


def _changes(old: str, new: str) -> list[Piece]:
    before, after = _TOKEN.findall(f"{old} "), _TOKEN.findall(f"{new} ")
    pieces = []
    for kind, i, j, k, m in SequenceMatcher(None, before, after).get_opcodes():
        removed, added = "".join(before[i:j]), "".join(after[k:m])
        if kind == "equal":
            pieces.append(Piece(added))
        else:
            pieces += [Piece(removed, "removed"), Piece(added, "added")]
    return [piece for piece in pieces if piece.text]
