"""The one reader of rows: JSON Lines, a JSON array, CSV and xlsx, told apart by content."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import IO

from verifact.errors import TooLargeError, UnreadableError
from verifact.files import json_rows, tables
from verifact.files.columns import BadRow, Column, Row
from verifact.files.streams import ZIP_MARK, Source, name_of, open_binary, open_text, peek

__all__ = ["BadRow", "Column", "Row", "read_all_rows", "read_rows"]

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"\x1f\x8b": "compressed with gzip",
}


def read_rows(
    source: Source, columns: Sequence[Column], *, name: str = ""
) -> Iterator[Row | BadRow]:
    """Each row in turn, in flat memory. A fault in the whole file raises InvalidInputError.

    With no `columns`, a table's fullest early row is its header, and every cell is in `others`.
    """
    name = name or name_of(source)
    with open_binary(source) as stream:
        is_empty = True
        for row in _read(stream, columns, name):
            is_empty = False
            yield row
        if is_empty:
            raise UnreadableError(f"{name} holds no rows.")


def read_all_rows(
    source: Source, columns: Sequence[Column], *, most: int, name: str = ""
) -> list[Row | BadRow]:
    """A file with too many rows is refused before any work is spent on them."""
    rows = list(islice(read_rows(source, columns, name=name), most + 1))
    if len(rows) > most:
        raise TooLargeError(f"{name or name_of(source)} has more than the limit of {most:,} rows.")
    return rows


def _read(stream: IO[bytes], columns: Sequence[Column], name: str) -> Iterator[Row | BadRow]:
    start = peek(stream, 8)
    for mark, kind in _OTHER_FORMATS.items():
        if start.startswith(mark):
            raise UnreadableError(f"{name} is {kind}. Save its rows as xlsx, CSV or JSON Lines.")
    if start.startswith(ZIP_MARK):
        yield from tables.read_workbook(stream, columns, name)
        return
    with open_text(stream, name) as text:
        if json_rows.is_json(text):
            yield from json_rows.read_json(text, columns)
        else:
            yield from tables.read_csv(text, columns, name)
