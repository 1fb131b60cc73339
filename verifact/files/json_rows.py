"""Rows from JSON Lines, and from JSON that was saved as an array or with indentation."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import IO, Any

import ijson

from verifact.files.columns import BadRow, Column, Row, make_row
from verifact.files.streams import is_damaged

MAX_ROW_CHARACTERS = 20_000_000
TOO_LONG = f"it is longer than the limit of {MAX_ROW_CHARACTERS:,} characters."
DAMAGED = "it holds bytes that are not text in the file's encoding. Save the file as UTF-8."
FENCE = "```"
"""Left around rows that were copied from a chat or a Markdown page."""

_REMARKS = (FENCE, "//", "#")
_SAMPLE_CHARACTERS = 65_536
_ARRAY = re.compile(r"\s*\[\s*[]{]")
_INDENTED = re.compile(r'\s*\{[ \t]*\n\s*"')
_OBJECT_LINE = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)


def is_json(text: IO[str]) -> bool:
    start = _start_of(text)
    if _ARRAY.match(start) or start.lstrip().startswith("{"):
        return True
    # The first line may be the bad one.
    lines = [x for x in start.split("\n") if x.strip() and not x.startswith(_REMARKS)][:10]
    return 2 * sum(bool(_OBJECT_LINE.match(line)) for line in lines) >= max(len(lines), 1)


def read_json(text: IO[str], columns: Sequence[Column]) -> Iterator[Row | BadRow]:
    start = _start_of(text)
    if _ARRAY.match(start):
        return _read_values(text, "item", columns)
    if _INDENTED.match(start):
        return _read_values(text, "", columns)
    return _read_lines(text, columns)


def bounded_lines(text: IO[str]) -> Iterator[str | None]:
    """Each line, or None for one that is too long to hold."""
    while line := text.readline(MAX_ROW_CHARACTERS + 1):
        if len(line) <= MAX_ROW_CHARACTERS:
            yield line
            continue
        while line and not line.endswith("\n"):
            line = text.readline(_SAMPLE_CHARACTERS)
        yield None


def _start_of(text: IO[str]) -> str:
    start = text.read(_SAMPLE_CHARACTERS)
    text.seek(0)
    return start


def _read_lines(text: IO[str], columns: Sequence[Column]) -> Iterator[Row | BadRow]:
    for number, line in enumerate(bounded_lines(text), 1):
        if line is None:
            yield BadRow(number, TOO_LONG)
        elif is_damaged(line):
            yield BadRow(number, DAMAGED)
        elif line.startswith(_REMARKS):
            continue
        elif line := line.strip().strip("\ufeff\x1a").removesuffix(","):
            try:
                yield _row(number, json.loads(line, strict=False), columns)
            except (ValueError, RecursionError) as error:
                yield BadRow(number, f"it is not valid JSON ({getattr(error, 'msg', error)}).")


class _Encoded:
    """ijson reads UTF-8 bytes, whatever the file's encoding was."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self.since_last_row = 0

    def read(self, size: int) -> bytes:
        self.since_last_row += size
        if self.since_last_row > MAX_ROW_CHARACTERS:
            raise ValueError(TOO_LONG)
        return self._text.read(size).encode(errors="surrogateescape")


def _read_values(text: IO[str], path: str, columns: Sequence[Column]) -> Iterator[Row | BadRow]:
    stream = _Encoded(text)
    number = 0
    try:
        for value in ijson.items(stream, path, multiple_values=True, use_float=True):
            number += 1
            stream.since_last_row = 0
            yield _row(number, value, columns)
    except (ijson.JSONError, ValueError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        yield BadRow(number + 1, f"the JSON cannot be read from here to the end ({cause}).")


def _row(number: int, value: Any, columns: Sequence[Column]) -> Row | BadRow:
    if not isinstance(value, dict):
        return BadRow(number, 'it must be a JSON object, such as {"name": "value"}.')
    return make_row(number, value, columns)
