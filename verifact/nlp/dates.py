"""Dates, years and ranges in text, as periods of days."""

import calendar
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache

import regex

from verifact.nlp.date_forms import FORMS, MONTH_NAMES, NUMERIC, QUARTERS, RELATIVE, YEARS
from verifact.nlp.phrases import Match, Pattern
from verifact.nlp.units import follows_as_unit

Days = tuple[date, date]


@dataclass(frozen=True)
class Period:
    """A mention of a time. `first` and `last` are None where it needs a date to be known."""

    text: str
    start: int
    end: int
    first: date | None
    last: date | None
    is_relative: bool = False
    """Its place in time depends on when it was written: "last year", or "5 March"."""
    month_day: tuple[int, int] | None = None
    """Set where a single day is named, with or without its year."""

    def overlaps(self, other: "Period") -> bool:
        """Whether both may be the same time. A time that is not known may be any."""
        if self.month_day and other.month_day:
            if self.month_day != other.month_day:
                return False
            if self.is_relative or other.is_relative:
                return True
        if not (self.first and self.last and other.first and other.last):
            return True
        return self.first <= other.last and other.first <= self.last


_COUNTED = regex.compile(r"(?ri)(?:\d|\b(?:một|hai|ba|bốn|vài|nhiều|mấy|mười|chục|những))\s")
_RANGE_JOINT = regex.compile(
    r"(?i)\s?[-–—]\s?|\s(?:to|through|until|till|(?:đến|tới)(?: năm| ngày)?)\s"
)
_BETWEEN = regex.compile(r"(?ri)\b(?:between|mellan(?: åren)?|giữa(?: năm)?)\s")
_AND = regex.compile(r"\s(?:and|och|và(?: năm)?)\s")
_BEFORE_A_YEAR = regex.compile(
    r"(?ri)\b(?:in|since|until|the|year|early|late|mid|år|sedan|våren|hösten|năm)[\s-]"
)
_BEFORE_AN_AMOUNT = regex.compile(
    r"(?ri)(?:\p{Sc}|\b(?:rs\.?|usd|than|least|nearly|almost|över|drygt|nästan|hơn|gần))\s?"
)
_PEOPLE = regex.compile(r"\s(?:people|men|women|children|personer|människor|barn|người|ca)\b")
_PLURAL = regex.compile(r"\s(?!was\b|has\b)\p{Ll}{2,20}(?:s|er|ar|or|are)\b")


def find_dates(text: str, language: str = "en", today: date | None = None) -> list[Period]:
    """The times that `text` mentions, in order. `today` is the day on which it was written."""
    candidates = sorted(
        (*_absolute(text, language, today), *_relative(text, language, today)),
        key=lambda period: (period.start, -period.end),
    )
    periods: list[Period] = []
    for period in candidates:
        if periods and period.start < periods[-1].end:
            continue
        if periods and (joined := _as_range(text, periods[-1], period)):
            periods[-1] = joined
        else:
            periods.append(period)
    return periods


@cache
def _months(language: str) -> dict[str, int]:
    names = MONTH_NAMES.get(language, "").split()
    return {name: n for n, spellings in enumerate(names, 1) for name in spellings.split("|")}


def _compile(form: str) -> Pattern:
    body = form.replace("_", r"\s{1,3}")
    return regex.compile(rf"(?<!\w|\d[.,])(?:{body})(?!\w|[.,]\d)", regex.I)


@cache
def _patterns(language: str) -> list[Pattern]:
    names = "|".join(sorted(_months(language), key=len, reverse=True))
    forms = [*NUMERIC, *FORMS.get(language, []), *YEARS]
    return [_compile(form.replace("MONTH", f"(?P<name>{names})")) for form in forms]


@cache
def _relative_pattern(language: str) -> Pattern:
    return _compile("|".join(f"({phrase})" for phrase in RELATIVE[language].values()))


def _absolute(text: str, language: str, today: date | None) -> Iterator[Period]:
    if not regex.search(r"\d", text):
        return
    for pattern in _patterns(language):
        for found in pattern.finditer(text):
            try:
                if period := _period(found, language, today):
                    yield period
            except ValueError:  # No such day, as in "31 February".
                continue


def _period(found: Match, language: str, today: date | None) -> Period | None:
    parts = {name: value.lower() for name, value in found.groupdict().items() if value}
    place = (found[0], found.start(), found.end())
    if days := _long_period(parts, language):
        return Period(*place, *days)
    month, day = _month_and_day(parts, language)
    if not month:
        return Period(*place, *_years(parts)) if _is_a_year(found, language) else None
    month_day = (month, day) if day and "until" not in parts else None

    def days_in(year: int) -> Days:
        if not day:
            return _month_span(year, month, month)
        return date(year, month, day), date(year, month, max(day, int(parts.get("until", 0))))

    if "year" in parts:
        return Period(*place, *days_in(int(parts["year"])), month_day=month_day)
    if language == "en" and found["name"] in {"may", "march", "mar"}:
        return None
    days_in(2000)
    first, last = _nearest(days_in, today) if today and month_day != (2, 29) else (None, None)
    return Period(*place, first, last, is_relative=True, month_day=month_day)


def _nearest(days_in: Callable[[int], Days], today: date) -> Days:
    """News looks back more than ahead: a day over three months off is last year's."""
    days = days_in(today.year)
    return days_in(today.year - 1) if (days[0] - today).days > 92 else days


def _long_period(parts: dict[str, str], language: str) -> Days | None:
    if "quarter" in parts:
        index = next(i for i, names in enumerate(QUARTERS) if parts["quarter"] in names.split())
        return _month_span(int(parts["year"]), 3 * index + 1, 3 * index + 3)
    if "decade" in parts:
        year = int(parts["decade"])
        is_century = year % 100 == 0 and (year < 2000 or language == "sv")
        return date(year, 1, 1), date(year + (99 if is_century else 9), 12, 31)
    if "century" in parts:
        year = int(parts["century"]) * 100
        return date(max(year - 100, 1), 1, 1), date(year, 12, 31)
    return None


def _month_and_day(parts: dict[str, str], language: str) -> tuple[int, int]:
    if "left" in parts:
        day, month = int(parts["left"]), int(parts["right"])
        if language == "en" and day != month and max(day, month) <= 12:
            return 0, 0  # Britain and America disagree, so only the year is known.
        return (day, month) if month > 12 else (month, day)
    name = "_".join(parts.get("name", "").split())
    return _months(language).get(name) or int(parts.get("month", 0)), int(parts.get("day", 0))


def _years(parts: dict[str, str]) -> Days:
    first = int(parts["year"])
    last = first - first % 100 + int(parts.get("short", first % 100))
    if last < first:
        last = first + 1 if first % 100 == 99 else first
    return date(first, 1, 1), date(last, 12, 31)


def _is_a_year(found: Match, language: str) -> bool:
    """Tell "in 2000" from "2000 people"."""
    text, (start, end) = found.string, found.span()
    if not found[0].isdigit():
        return True
    if _BEFORE_A_YEAR.match(text, 0, start):
        return True
    if _BEFORE_AN_AMOUNT.match(text, 0, start) or follows_as_unit(text, end, language):
        return False
    year = int(found[0])
    is_unlikely = year % 100 == 0 or not 1800 < year < 2050
    return not (_PEOPLE.match(text, end) or (is_unlikely and _PLURAL.match(text, end)))


def _month_span(year: int, first: int, last: int) -> Days:
    return date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1])


def _relative(text: str, language: str, today: date | None) -> Iterator[Period]:
    if language not in RELATIVE:
        return
    meanings = list(RELATIVE[language])
    for found in _relative_pattern(language).finditer(text):
        if language == "vi" and _COUNTED.match(text, 0, found.start()):
            continue  # "5 năm trước" is "5 years ago".
        unit, steps = meanings[(found.lastindex or 1) - 1]
        is_known = today is not None and date.min.year < today.year < date.max.year
        first, last = _shifted(today, unit, steps) if today and is_known else (None, None)
        yield Period(found[0], found.start(), found.end(), first, last, is_relative=True)


def _shifted(today: date, unit: str, steps: int) -> Days:
    if unit == "year":
        return _month_span(today.year + steps, 1, 12)
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + steps, 12)
        return _month_span(year, month + 1, month + 1)
    if unit == "week":
        monday = today + timedelta(days=7 * steps - today.weekday())
        return monday, monday + timedelta(days=6)
    return today + timedelta(days=steps), today + timedelta(days=steps)


def _as_range(text: str, opening: Period, closing: Period) -> Period | None:
    if not (opening.first and opening.last and closing.first and closing.last):
        return None
    if opening.last >= closing.first or closing.end - opening.start > 80:
        return None
    gap = text[opening.end : closing.start]
    if _RANGE_JOINT.fullmatch(gap) or (
        _AND.fullmatch(gap) and _BETWEEN.match(text, 0, opening.start)
    ):
        whole = text[opening.start : closing.end]
        return replace(opening, text=whole, end=closing.end, last=closing.last, month_day=None)
    return None
