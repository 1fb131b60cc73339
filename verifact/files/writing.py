"""Write tables in which users' text can never run as a spreadsheet formula."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import chain
from pathlib import Path
from typing import IO

from verifact.nlp.text import normalise

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_MAX_XLSX_CELL_CHARACTERS = 32_767

Rows = Iterable[Sequence[object]]


def safe_cell(value: object) -> object:
    """A value for a CSV cell. Text that looks like a formula gets a leading apostrophe."""
    plain = _plain(value)
    is_formula = isinstance(plain, str) and plain.lstrip().startswith(_FORMULA_STARTS)
    return f"'{plain}" if is_formula else plain


def csv_lines(header: Sequence[str], rows: Rows) -> Iterator[str]:
    """Begins with a byte order mark, without which Excel misreads UTF-8."""
    buffer = io.StringIO("\ufeff")
    buffer.seek(0, io.SEEK_END)
    writer = csv.writer(buffer)
    for row in chain([header], rows):
        writer.writerow(map(safe_cell, row))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()


def write_csv(stream: IO[str], header: Sequence[str], rows: Rows) -> None:
    """Open a file for this with `encoding="utf-8", newline=""`."""
    for line in csv_lines(header, rows):
        stream.write(line)


def write_xlsx(target: str | Path | IO[bytes], header: Sequence[str], rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"

    def typed(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = value.replace("\ufffe", "").replace("\uffff", "")
        cell = WriteOnlyCell(sheet, text[:_MAX_XLSX_CELL_CHARACTERS])
        cell.data_type = "s"
        return cell

    for row in chain([header], rows):
        sheet.append([typed(_plain(value)) for value in row])
    book.save(target)


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if value is None or isinstance(value, int | float | date):
        return value
    if isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return normalise(str(value))
