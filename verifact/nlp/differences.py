"""How two texts differ in the details that change a claim's truth."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

import regex

from verifact.nlp.dates import Period, find_dates
from verifact.nlp.entities import Name, missing_names
from verifact.nlp.keywords import keywords, stem, stems, words
from verifact.nlp.language import detect_language
from verifact.nlp.negation import find_direction, find_negations
from verifact.nlp.quantities import Agreement, Bound, Quantity, compare_quantities, find_quantities
from verifact.nlp.sentences import Span
from verifact.nlp.units import ORDINAL

# Claims are short. Comparing each detail with each other is quadratic, so a book is cut here.
MAX_COMPARED_CHARS = 5000

_QUOTATION = regex.compile(
    r"""[“„”]([^“„”\n]{1,2000}+)[”“] | (?<!\d)"([^"\n]{1,2000}+)" | [«»]([^«»\n]{1,2000}+)[»«]
      | (?<!\w)‘((?:[^‘’\n]|(?<=\w)’(?=\w)){1,2000}+)’""",
    regex.VERBOSE,
)
_OMISSION = regex.compile(r"\[[^\[\]]{0,60}\]|\.\s?\.\s?\.|…")
_CLAUSE_END = regex.compile(r"[,.;:!?()\n]")


class Kind(StrEnum):
    NUMBER = "number"
    DATE = "date"
    NAME = "name"
    NEGATION = "negation"
    DIRECTION = "direction"
    QUOTATION = "quotation"


class Difference(NamedTuple):
    """A span in each text, or in the one text that has the detail."""

    kind: Kind
    first: Span | None
    second: Span | None

    @property
    def is_conflict(self) -> bool:
        return self.kind is Kind.NEGATION or (self.first is not None and self.second is not None)


class Unbacked(NamedTuple):
    kind: Kind
    text: str
    start: int
    end: int


def find_differences(
    first: str,
    second: str,
    language: str = "en",
    *,
    first_date: date | None = None,
    second_date: date | None = None,
) -> list[Difference]:
    """What sets two similar claims apart. The dates say when each was made."""
    first, second = first[:MAX_COMPARED_CHARS], second[:MAX_COMPARED_CHARS]
    periods = find_dates(first, language, first_date), find_dates(second, language, second_date)
    return [
        *_numbers(find_quantities(first, language), find_quantities(second, language)),
        *_dates(*periods),
        *_names(first, second, language),
        *_polarity(first, second, language),
    ]


def negation_between(first: str, second: str, language: str = "en") -> Difference | None:
    """A negation that only one text has, of something that both speak of."""
    one, other = (
        _shared_negation(first, second, language),
        _shared_negation(second, first, language),
    )
    return Difference(Kind.NEGATION, one, other) if (one is None) != (other is None) else None


def find_quotations(text: str) -> list[Span]:
    """What stands inside quotation marks."""
    return [Span(*found.span(found.lastindex or 0)) for found in _QUOTATION.finditer(text)]


def find_unbacked(text: str, sources: Sequence[str], language: str = "en") -> list[Unbacked]:
    """The quotations, numbers and dates of `text` that none of the sources has, in order.

    A quotation must match word for word, apart from case, punctuation and marked omissions.
    A number may be rounded or converted, but not made more precise than its source.
    """
    wordings = [f" {' '.join(words(source))} " for source in sources]
    unbacked = [
        Unbacked(Kind.QUOTATION, text[start:end], start, end)
        for start, end in find_quotations(text)
        if not any(_is_quoted(text[start:end], wording) for wording in wordings)
    ]
    amounts = [
        q for q in find_quantities(text, language) if q.unit != ORDINAL or q.text[0].isdigit()
    ]
    periods = [period for period in find_dates(text, language) if period.first or period.month_day]
    for source in sources:
        if not amounts and not periods:
            break
        written_in = detect_language(source, language)
        stated = {
            (q.value, q.unit, q.low, q.high, q.noun): q for q in find_quantities(source, written_in)
        }
        times = {period.text: period for period in find_dates(source, written_in)}
        amounts = [a for a in amounts if not any(_backs(q, a) for q in stated.values())]
        periods = [p for p in periods if not any(_dates_back(t, p) for t in times.values())]
    unbacked += [Unbacked(Kind.NUMBER, a.text, a.start, a.end) for a in amounts]
    unbacked += [
        Unbacked(Kind.DATE, p.text, p.start, p.end)
        for p in periods
        if not _has_both_years(p, wordings)
    ]
    return sorted(unbacked, key=lambda item: item.start)


def _is_quoted(quotation: str, wording: str) -> bool:
    offset = 0
    for piece in _OMISSION.split(quotation):
        if phrase := " ".join(words(piece)):
            offset = wording.find(f" {phrase} ", offset)
            if offset < 0:
                return False
            offset += len(phrase) + 1
    return True


def _backs(stated: Quantity, used: Quantity) -> bool:
    if used.bound is Bound.EXACT and stated.bound is Bound.RANGE:
        is_an_end = set(words(used.text)) <= set(words(stated.text))
        return used.unit == stated.unit and is_an_end
    if compare_quantities(used, stated) is not Agreement.AGREES:
        return False
    return used.unit != stated.unit or used.low <= stated.value <= used.high


def _dates_back(stated: Period, used: Period) -> bool:
    if used.month_day and used.is_relative:
        return used.month_day == stated.month_day
    if not (used.first and used.last and stated.first and stated.last):
        return False
    if len(_years_of_range(used)) > 1:
        return (used.first, used.last) == (stated.first, stated.last)
    return used.first <= stated.first and stated.last <= used.last


def _years_of_range(period: Period) -> list[str]:
    return list(regex.findall(r"\b\d{4}\b", period.text))


def _has_both_years(period: Period, wordings: list[str]) -> bool:
    """A year, or a range of years, is backed by its figures wherever they stand."""
    years = _years_of_range(period)
    is_whole_years = bool(
        period.first and period.last and (period.first.month, period.last.month) == (1, 12)
    )
    return (
        is_whole_years
        and bool(years)
        and all(any(f" {year} " in w for w in wordings) for year in years)
    )


def _span(detail: Quantity | Period | Name) -> Span:
    return Span(detail.start, detail.end)


def _numbers(first: list[Quantity], second: list[Quantity]) -> Iterator[Difference]:
    def agree(one: Quantity, other: Quantity) -> bool:
        return Agreement.AGREES in {compare_quantities(one, other), compare_quantities(other, one)}

    unmatched = [q for q in second if not any(agree(other, q) for other in first)]
    for one in (q for q in first if not any(agree(q, other) for other in second)):
        rivals = (q for q in unmatched if compare_quantities(one, q) is Agreement.DIFFERS)
        if rival := next(rivals, None):
            unmatched.remove(rival)
        yield Difference(Kind.NUMBER, _span(one), _span(rival) if rival else None)
    yield from (Difference(Kind.NUMBER, None, _span(other)) for other in unmatched)


def _dates(first: list[Period], second: list[Period]) -> Iterator[Difference]:
    def unmatched(periods: list[Period], others: list[Period]) -> list[Span]:
        known = [other for other in others if other.first or other.month_day]
        return [
            _span(period)
            for period in periods
            if (period.first or period.month_day) and not any(map(period.overlaps, known))
        ]

    return _paired(Kind.DATE, unmatched(first, second), unmatched(second, first))


def _names(first: str, second: str, language: str) -> Iterator[Difference]:
    one, other = missing_names(first, second, language), missing_names(second, first, language)

    def spans(names: list[Name], rivals: list[Name]) -> list[Span]:
        # An opening word counts as a name only against another name.
        return [_span(name) for name in names if name.is_certain or rivals]

    return _paired(Kind.NAME, spans(one, other), spans(other, one))


def _paired(kind: Kind, first: list[Span], second: list[Span]) -> Iterator[Difference]:
    return (Difference(kind, one, other) for one, other in zip_longest(first, second))


def _polarity(first: str, second: str, language: str) -> Iterator[Difference]:
    if negation := negation_between(first, second, language):
        yield negation
    one, other = find_direction(first, language), find_direction(second, language)
    if one and other and one[0] != other[0]:
        yield Difference(Kind.DIRECTION, one[1], other[1])


def _shared_negation(text: str, other: str, language: str) -> Span | None:
    """The first negation whose clause goes on with a word that `other` has too."""
    shared = stems(other, language)
    for span in find_negations(text, language):
        clause = _CLAUSE_END.split(text[span.end : span.end + 80], 1)[0]
        # Swedish puts the negation after the verb, where it may end the clause.
        scope = (
            keywords(clause, language, 4)
            or keywords(text[max(span.start - 30, 0) : span.start], language)[-1:]
        )
        if any(stem(word, language) in shared for word in scope):
            return span
    return None
