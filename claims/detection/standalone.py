"""Reword a text's sentences so that each can be read without the others."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache

from claims.detection.references import References
from claims.detection.types import Sentence
from claims.detection.wordlists import word_lists
from verifact.nlp.dates import Period, find_dates
from verifact.nlp.differences import find_quotations
from verifact.nlp.embedder import Embedder

# These as often mean "nowadays" as one particular day.
_TODAY = re.compile(r"today|i ?dag|hôm nay", re.IGNORECASE)
_CLEAR_MARGIN = 0.03


def stand_alone(
    sentences: Sequence[Sentence], *, language: str, claim_date: date | None, embedder: Embedder
) -> list[str]:
    @cache
    def sounds_female(name: str) -> bool | None:
        given, woman, man = embedder.embed([name.split()[0], "she, a woman", "he, a man"])
        margin = float(given @ (woman - man))
        return margin > 0 if abs(margin) > _CLEAR_MARGIN else None

    references = References(language, sounds_female)
    texts = [references.resolve(s, without_connective(s.text, language)) for s in sentences]
    return [_with_dates(text, language, claim_date) for text in texts] if claim_date else texts


def without_connective(text: str, language: str) -> str:
    """Drop a "However," that ties the sentence to the one before."""
    connective = word_lists(language).connective.match(text)
    rest = text[connective.end() :].lstrip(" ,") if connective and text[0].isalpha() else ""
    if len(rest.split()) < 3:
        return text
    return rest[0].upper() + rest[1:] if rest.split()[0].islower() else rest


def _with_dates(text: str, language: str, claim_date: date) -> str:
    periods = [period for period in find_dates(text, language, claim_date) if _is_pointer(period)]
    quotations = find_quotations(text) if periods else []
    for period in reversed(periods):
        if not any(start <= period.start < end for start, end in quotations):
            text = _with_date(text, period, language)
    return text


def _is_pointer(period: Period) -> bool:
    """Like "last year". A bare "5 March" is left alone, since its year would be a guess."""
    names_no_day = period.month_day is None or not any(c.isdigit() for c in period.text)
    is_month_name = len(period.text.split()) == 1 and period.month_day is None
    is_month_name = is_month_name and period.first != period.last
    return period.is_relative and names_no_day and not (is_month_name or _TODAY.match(period.text))


def _with_date(text: str, period: Period, language: str) -> str:
    cues = word_lists(language)
    if period.first is None or period.last is None:
        return text
    day = period.first
    days = (period.last - day).days + 1
    length = {1: "day", 365: "year", 366: "year"}.get(days, "month" if 28 <= days <= 31 else "")
    if length not in cues.date_formats:
        return text
    preposition, layout = cues.date_formats[length]
    month = cues.months[day.month - 1] if cues.months else ""
    written = layout.format(y=day.year, m=day.month, d=day.day, month=month)
    before, after = text[: period.start], text[period.end :]
    word_before = before.rstrip().rpartition(" ")[2]
    # "In March last year" is "in March 2023", and "since last year" is "since 2023".
    is_governed = cues.preposition.fullmatch(word_before) or word_before in cues.months
    if preposition and not is_governed and not after.startswith(("'s", "’s")):
        written = f"{preposition} {written}"
    return before + (written if before else written[0].upper() + written[1:]) + after
