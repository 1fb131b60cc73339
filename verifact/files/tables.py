"""Rows from CSV files and workbooks: find the header, then name each cell."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO, Any

from verifact.errors import TooLargeError, UnreadableError, VeriFactError
from verifact.files.columns import BadRow, Column, MissingColumnError, Row, fold, is_blank, make_row
from verifact.files.json_rows import DAMAGED, bounded_lines
from verifact.files.json_stream import FENCE, MAX_ROW_CHARACTERS, TOO_LONG
from verifact.files.streams import check_archive, is_damaged

MAX_ROWS_ABOVE_HEADER = 30
MAX_COLUMNS = 500
MAX_SHEET_ROWS = 1_048_576

_SEPARATORS = ",;\t|"
_LITERAL = re.compile(r'"[^"]*"|\\.')
_SPACED = re.compile(r'[,;] +"')

Cells = Sequence[Any]
Numbered = tuple[int, Cells]

csv.field_size_limit(MAX_ROW_CHARACTERS)


def read_csv(text: IO[str], columns: Sequence[Column], name: str) -> Iterator[Row | BadRow]:
    top = [line or "" for line in islice(bounded_lines(text), MAX_ROWS_ABOVE_HEADER)]
    text.seek(0)
    if not any(line.strip() for line in top):
        return
    splits = [
        (n, _split(line, mark), mark) for mark in _SEPARATORS for n, line in enumerate(top, 1)
    ]
    number, header, separator = max(splits, key=lambda each: _fit(each[0], each[1], columns))
    _check_header(header, columns, name, first=next(line for line in top if line.strip()))
    _check_width(header, name)
    is_spaced = any(_SPACED.search(line) for line in top) or f"{separator} " in top[number - 1]
    records = _records(text, separator, is_spaced, after=number)
    yield from _rows(header, records, columns, separator)


def read_workbook(
    stream: IO[bytes], columns: Sequence[Column], name: str
) -> Iterator[Row | BadRow]:
    """Every visible sheet that has the columns."""
    import openpyxl

    if "xl/workbook.xml" not in check_archive(stream, name):
        raise UnreadableError(f"{name} is not an xlsx workbook. Save it as xlsx or CSV.")
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        headers = [(sheet, *_sheet_header(sheet, columns)) for sheet in sheets]
        usable = [each for each in headers if _is_header(each[2], columns)]
        if not usable:
            _check_header(headers[0][2], columns, name, first=", ".join(headers[0][2]))
        for sheet, number, header in usable:
            _check_width(header, name)
            yield from _rows(header, islice(_sheet_rows(sheet), number, None), columns)
    except VeriFactError:
        raise
    except Exception as error:
        # openpyxl passes on whatever its zip and XML readers raise.
        raise UnreadableError(f"{name} is damaged: {error}") from error


def _sheet_header(sheet: Any, columns: Sequence[Column]) -> tuple[int, list[str]]:
    top = [
        (number, ["" if cell is None else str(cell) for cell in cells])
        for number, cells in islice(_sheet_rows(sheet), MAX_ROWS_ABOVE_HEADER)
    ]
    return max(top, key=lambda each: _fit(each[0], each[1], columns), default=(0, []))


def _sheet_rows(sheet: Any) -> Iterator[Numbered]:
    # Some programs declare the wrong size.
    sheet.reset_dimensions()
    for number, cells in enumerate(islice(sheet.iter_rows(), MAX_SHEET_ROWS), 1):
        yield number, [_value(cell) for cell in cells[: MAX_COLUMNS + 1]]


def _value(cell: Any) -> Any:
    value = cell.value
    if type(value) not in (int, float):
        return value
    if "%" in _LITERAL.sub("", cell.number_format):
        # The sheet shows 25%, and holds 0.25.
        return f"{value * 100:.12g}%"
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _split(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return cells[: MAX_COLUMNS + 1]


def _fit(number: int, cells: Sequence[str], columns: Sequence[Column]) -> tuple[int, ...]:
    """How well a row would serve as the header. A title may hold one of its words too."""
    found = sum(column.find(cells) is not None for column in columns)
    filled = sum(not is_blank(cell) for cell in cells)
    is_header = _is_header(cells, columns)
    return is_header, found, filled > 0 if columns else filled, -number, len(cells)


def _is_header(cells: Sequence[str], columns: Sequence[Column]) -> bool:
    if not columns:
        return sum(not is_blank(cell) for cell in cells) > 1
    found = [column for column in columns if column.find(cells) is not None]
    return bool(found) and all(column in found for column in columns if column.required)


def _check_header(cells: Sequence[str], columns: Sequence[Column], name: str, first: str) -> None:
    if _is_header(cells, columns):
        return
    if not columns:
        raise UnreadableError(f"{name} has no row of headings.")
    lacking = next((c for c in columns if c.required and c.find(cells) is None), columns[0])
    raise MissingColumnError(
        f'{name} has no column headed "{lacking.name}". Add a header row with '
        f"{', '.join(column.name for column in columns)}, within the first "
        f'{MAX_ROWS_ABOVE_HEADER} rows. It now begins "{first.strip()[:80]}".'
    )


def _check_width(header: Sequence[str], name: str) -> None:
    if not all(map(is_blank, header[MAX_COLUMNS:])):
        raise TooLargeError(f"{name} has more than the limit of {MAX_COLUMNS} columns.")


def _records(
    text: IO[str], separator: str, is_spaced: bool, *, after: int
) -> Iterator[Numbered | BadRow]:
    """A quotation mark that is never closed costs its own row, not the rows that it swallowed."""
    lines = enumerate(islice(bounded_lines(text), after, None), after + 1)
    again: list[tuple[int, str | None]] = []
    taken: list[tuple[int, str | None]] = []

    def feed() -> Iterator[str]:
        while numbered := again.pop() if again else next(lines, None):
            taken.append(numbered)
            if numbered[1] is None:
                raise csv.Error(TOO_LONG)
            yield numbered[1]

    while True:
        taken.clear()
        reader = csv.reader(feed(), delimiter=separator, skipinitialspace=is_spaced, strict=True)
        try:
            cells = next(reader, None)
        except csv.Error:
            again.extend(reversed(taken[1:]))
            yield _salvage(*taken[0], separator)
            continue
        if cells is None:
            return
        yield taken[0][0], cells


def _salvage(number: int, line: str | None, separator: str) -> Numbered | BadRow:
    if line is None:
        return BadRow(number, f"{TOO_LONG}.")
    if line.count('"') % 2:
        return BadRow(number, "a quotation mark is opened and never closed.")
    # Typed by hand: the marks are part of the text, unless they enclose a whole cell.
    mark = re.escape(separator)
    cells = re.findall(rf'\s*(?:"([^"]*)"\s*|([^{mark}]*)){mark}', line.rstrip("\n") + separator)
    return number, [quoted or bare for quoted, bare in cells]


def _rows(
    header: Sequence[str],
    records: Iterable[Numbered | BadRow],
    columns: Sequence[Column],
    separator: str = "",
) -> Iterator[Row | BadRow]:
    headings = [heading.strip() for heading in header]
    for record in records:
        if isinstance(record, BadRow):
            yield record
            continue
        number, cells = record
        if all(is_blank(cell) or cell in ("\x1a", FENCE) for cell in cells) or _repeats(
            headings, cells
        ):
            continue
        if separator and len(headings) == 1:
            # With one column there is nothing to separate: the commas are part of the text.
            cells = [separator.join(cells).rstrip(separator)]
        named: dict[str, Any] = {}
        for heading, cell in zip(headings, cells, strict=False):
            named.setdefault(heading, cell)
        row = make_row(number, named, columns)
        if any(isinstance(cell, str) and is_damaged(cell) for cell in cells):
            yield BadRow(number, DAMAGED)
        elif separator and not all(map(is_blank, cells[len(headings) :])):
            problem = f'it has more cells than the header. Put text that holds "{separator}" in "".'
            yield BadRow(number, problem, row.values)
        else:
            yield row


def _repeats(headings: Sequence[str], cells: Cells) -> bool:
    """Files that were joined end to end repeat their header."""
    return len(cells) == len(headings) and all(
        isinstance(cell, str) and len(cell) < 100 and fold(cell) == fold(heading)
        for cell, heading in zip(cells, headings, strict=True)
    )
