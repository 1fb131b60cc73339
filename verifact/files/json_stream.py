"""The values in a JSON document that is too large to hold, within limits on size and nesting."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import IO, Any

import ijson

from verifact.errors import UnreadableError

MAX_ROW_CHARACTERS = 20_000_000
MAX_DEPTH = 100
TOO_LONG = f"it is longer than the limit of {MAX_ROW_CHARACTERS:,} characters"
FENCE = "```"
"""Left around text that was copied from a chat or a Markdown page."""
REMARKS = (FENCE, "//", "#")

_OPENING_REMARKS = re.compile(rf"(?:\s*(?:{'|'.join(REMARKS)}).*\n)*")
_ESCAPE = re.compile(r"\\.", re.DOTALL)
_BRACKET = re.compile(r"[][{}]")
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


def without_remarks(json_text: str) -> str:
    """Drops the comments or the fence before a document, and the fence after it."""
    return _OPENING_REMARKS.sub("", json_text, count=1).replace(f"\n{FENCE}", "\n")


def stream_values(text: IO[str], path: str, *, errors: str = "surrogateescape") -> Iterator[Any]:
    """Raises UnreadableError where the JSON breaks. `errors` is for bytes that were not text."""
    stream = _Guarded(text, errors)
    try:
        for value in ijson.items(stream, path, multiple_values=True, use_float=True):
            stream.since_last_value = 0
            yield value
    except (ijson.JSONError, ValueError) as error:
        raise UnreadableError(str(error).partition("\n")[0].rstrip(".")) from error


class Nesting:
    """ijson's memory grows with the square of the depth, so brackets are counted before it."""

    def __init__(self) -> None:
        self._depth = 0
        self._open = ""
        """The quotation mark, and any backslash, that the last piece left unfinished."""

    def check(self, piece: str) -> None:
        plain = _ESCAPE.sub("", self._open + piece)
        parts = plain.split('"')
        brackets = _BRACKET.findall("".join(parts[::2]))
        depths = list(accumulate(map(_STEPS.__getitem__, brackets), initial=self._depth))
        if max(depths) > MAX_DEPTH:
            raise ValueError(f"it is nested deeper than the limit of {MAX_DEPTH} levels")
        self._depth = depths[-1]
        self._open = "" if len(parts) % 2 else '"\\' if plain.endswith("\\") else '"'


class _Guarded:
    """ijson reads UTF-8 bytes, whatever the file's encoding was."""

    def __init__(self, text: IO[str], errors: str) -> None:
        self._text, self._errors = text, errors
        self._nesting = Nesting()
        self._is_started = False
        self.since_last_value = 0

    def read(self, size: int) -> bytes:
        if self.since_last_value > MAX_ROW_CHARACTERS:
            raise ValueError(TOO_LONG)
        piece = self._text.read(size)
        if self._is_started:
            piece = piece.replace(f"\n{FENCE}", "\n")
        elif piece:
            piece, self._is_started = without_remarks(piece), True
        self.since_last_value += len(piece)
        self._nesting.check(piece)
        return piece.encode(errors=self._errors)
