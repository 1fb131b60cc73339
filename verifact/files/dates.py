"""Dates as people type them in a cell."""

import re
import warnings
from contextlib import suppress
from datetime import date, datetime, timedelta

from dateutil import parser

from verifact.errors import InvalidInputError

_MAX_CHARACTERS = 80
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_ISO = re.compile(r"[1-9]\d{3}-\d\d-\d\d")
_YEAR_FIRST = re.compile(r"\d{4}")
_DOTTED = re.compile(r"\d{1,2}\.\s?\d{1,2}\.\s?\d{2,4}\b")
_NO_DATE = {"", "-", "n/a", "na", "none", "null", "nan", "unknown"}


def parse_date(value: object) -> date | None:
    """None for a blank. A year or a month alone stands for its first day."""
    if isinstance(value, datetime):
        return value.date()
    if value is None or isinstance(value, date):
        return value
    text = " ".join(str(value).split())
    if text.lower() in _NO_DATE:
        return None
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(float(text)))
    readings = _readings(text) if len(text) <= _MAX_CHARACTERS else set()
    if not readings:
        shown = text[:_MAX_CHARACTERS]
        raise InvalidInputError(f'"{shown}" is not a date. Write it as YYYY-MM-DD.')
    if len(readings) > 1:
        choices = " or ".join(f"{day.day} {day:%B %Y}" for day in sorted(readings))
        raise InvalidInputError(f'"{text}" could be {choices}. Write it as YYYY-MM-DD.')
    return readings.pop()


def _readings(text: str) -> set[date]:
    if _YEAR_FIRST.match(text):
        orders = [False]
    elif _DOTTED.match(text):
        # Wherever dates are written with full stops, the day comes first.
        orders, text = [True], re.sub(r"\.\s", ".", text)
    else:
        orders = [True, False]
    try:
        with warnings.catch_warnings(action="ignore"):
            days = {
                parser.parse(text, default=datetime(1, 1, 1), dayfirst=first, ignoretz=True).date()
                for first in orders
            }
    except (ValueError, OverflowError, ArithmeticError):
        return set()
    # The default year shows that the text gave none.
    return {day for day in days if day.year >= 1000}
