"""Rows from JSON Lines, and from JSON that was saved as an array or with indentation."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import IO, Any

from verifact.errors import UnreadableError
from verifact.files.columns import BadRow, Column, Row, make_row
from verifact.files.json_stream import (
    MAX_DEPTH,
    MAX_ROW_CHARACTERS,
    REMARKS,
    TOO_LONG,
    Nesting,
    stream_values,
    without_remarks,
)
from verifact.files.streams import is_damaged

DAMAGED = "it holds bytes that are not text in the file's encoding. Save the file as UTF-8."

_SAMPLE_CHARACTERS = 65_536
_ARRAY = re.compile(r"\s*\[\s*[]{]")
_INDENTED = re.compile(r'\s*\{[ \t]*\n\s*"')
_OBJECT_LINE = re.compile(r'^[ \t]*\{\s*"', re.MULTILINE)


def is_json(text: IO[str]) -> bool:
    start = _start_of(text)
    if _ARRAY.match(start) or start.lstrip().startswith("{"):
        return True
    # The first line may be the bad one.
    lines = [x for x in start.split("\n") if x.strip() and not x.startswith(REMARKS)][:10]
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
        if len(line) <= MAX_ROW_CHARACTERS or line.endswith("\n"):
            yield line
            continue
        while line and not line.endswith("\n"):
            line = text.readline(_SAMPLE_CHARACTERS)
        yield None


def _start_of(text: IO[str]) -> str:
    start = text.read(_SAMPLE_CHARACTERS)
    text.seek(0)
    return without_remarks(start)


def _read_lines(text: IO[str], columns: Sequence[Column]) -> Iterator[Row | BadRow]:
    for number, line in enumerate(bounded_lines(text), 1):
        if line is None:
            yield BadRow(number, f"{TOO_LONG}.")
        elif is_damaged(line):
            yield BadRow(number, DAMAGED)
        elif line.startswith(REMARKS):
            continue
        elif line := line.strip().strip("\ufeff\x1a").removesuffix(","):
            yield _line_row(number, line, columns)


def _read_values(text: IO[str], path: str, columns: Sequence[Column]) -> Iterator[Row | BadRow]:
    number = 0
    try:
        for number, value in enumerate(stream_values(text, path), 1):
            yield _row(number, value, columns)
    except UnreadableError as error:
        yield BadRow(number + 1, f"the JSON cannot be read from here to the end ({error}).")


def _line_row(number: int, line: str, columns: Sequence[Column]) -> Row | BadRow:
    try:
        if line.count("[") + line.count("{") > MAX_DEPTH:
            Nesting().check(line)
        return _row(number, json.loads(line, strict=False), columns)
    except json.JSONDecodeError as error:
        return BadRow(number, f"it is not valid JSON ({error.msg}).")
    except ValueError as error:
        return BadRow(number, f"{error}.")


def _row(number: int, value: Any, columns: Sequence[Column]) -> Row | BadRow:
    if not isinstance(value, dict):
        return BadRow(number, 'it must be a JSON object, such as {"name": "value"}.')
    return make_row(number, value, columns)
