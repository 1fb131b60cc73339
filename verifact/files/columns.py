"""The columns that a caller wants from a file, and the rows that it gets."""

import datetime
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from verifact.errors import InvalidInputError, UnreadableError
from verifact.files.dates import parse_date


class MissingColumnError(UnreadableError):
    """A table's header lacks a required column."""


@dataclass(frozen=True)
class Column:
    """Headings match whatever their case, spacing and punctuation. The name outranks aliases."""

    name: str
    aliases: tuple[str, ...] = ()
    required: bool = False

    def find(self, headings: Sequence[str]) -> str | None:
        folded = {fold(heading): heading for heading in reversed(headings)}
        names = map(fold, (self.name, *self.aliases))
        return next((folded[name] for name in names if name in folded), None)


@dataclass(frozen=True)
class BadRow:
    number: int
    problem: str
    values: Mapping[str, Any] = field(default_factory=dict)
    """Whatever could be read."""

    @property
    def message(self) -> str:
        return _place(self.number) + self.problem


@dataclass(frozen=True)
class Row:
    number: int
    """The line, or the sheet's row, where it starts."""
    values: Mapping[str, Any]
    """By the caller's column names, with blanks left out."""
    others: Mapping[str, Any] = field(default_factory=dict)

    def text(self, name: str) -> str:
        value = self.values.get(name, "")
        if isinstance(value, list | dict):
            raise self._invalid(name, "must be text.")
        return str(value).strip()

    def date(self, name: str) -> datetime.date | None:
        try:
            return parse_date(self.values.get(name))
        except InvalidInputError as error:
            raise self._invalid(name, error.message) from error

    def items(self, name: str) -> list[Any] | None:
        """A list, which a table holds as JSON in a cell. One value alone is a list of one."""
        value = self.values.get(name)
        if isinstance(value, str) and re.match(r'\s*(\[\s*[]{"]|\{\s*")', value):
            try:
                value = json.loads(value)
            except (ValueError, RecursionError) as error:
                raise self._invalid(name, f"is not valid JSON: {error}.") from error
        return value if value is None or isinstance(value, list) else [value]

    def nested(self, name: str, columns: Sequence[Column]) -> "list[Row] | None":
        """A list of objects. A bare value stands for the first column."""
        items = self.items(name)
        if items is None:
            return None
        rows = []
        for position, item in enumerate(items, 1):
            cells = item if isinstance(item, dict) else {columns[0].name: item}
            row = make_row(self.number, cells, columns)
            if isinstance(row, BadRow):
                raise self._invalid(name, f"item {position}: {row.problem}")
            rows.append(row)
        return rows

    def failed(self, error: InvalidInputError) -> BadRow:
        """This row, once `error` has shown that it cannot be used."""
        return BadRow(self.number, error.message.removeprefix(_place(self.number)), self.values)

    def _invalid(self, name: str, problem: str) -> InvalidInputError:
        return InvalidInputError(f"{_place(self.number)}{name} {problem}", field=name)


def _place(number: int) -> str:
    return f"Row {number}: "


def fold(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading.casefold())


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def make_row(number: int, cells: Mapping[str, Any], columns: Sequence[Column]) -> Row | BadRow:
    others = dict(cells)
    values = {}
    for name, heading in _headings_of(tuple(columns), tuple(cells)):
        if not is_blank(value := others.pop(heading)):
            values[name] = value
    if missing := [c.name for c in columns if c.required and c.name not in values]:
        return BadRow(number, f"{missing[0]} is missing or empty.", values)
    return Row(number, values, others)


@lru_cache(maxsize=16)
def _headings_of(columns: tuple[Column, ...], headings: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each column that is there, with its heading. Most rows of a file share theirs."""
    left, found = list(headings), []
    for column in columns:
        if (heading := column.find(left)) is not None:
            left.remove(heading)
            found.append((column.name, heading))
    return found
