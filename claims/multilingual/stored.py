"""Stored English in a reader's language.

Notes, warnings and reasons are stored in English, as the API and the desk show them, and nobody
knows then who will read them. So each is recognised when it is shown, and translated.
"""

import re
from contextlib import suppress
from datetime import datetime
from functools import cache

from django.utils.formats import date_format
from django.utils.translation import get_language, gettext

from claims.multilingual.phrases import SENTENCES

_PLACEHOLDER = re.compile(r"%\((\w+)\)s")
_NUMBERS = ("count", "size", "most")
_SHAPES = {
    **dict.fromkeys(_NUMBERS, r"\d{1,15}(?:,\d{3}){0,4}"),
    "url": r"\S+",
    "field": "[a-z ]{1,20}",
    "part": ".+(?=”$)",
}
_ANY_SHAPE = ".{1,200}?"
# The other placeholders hold what a source or a user wrote.
_OUR_OWN_WORDS = frozenset({"field", "flag", "tier", "verdict"})


def translated(text: str) -> str:
    """What is not recognised, such as a desk's own wording, stays as it is."""
    if text and (whole := gettext(text)) != text:
        return whole
    known, rest = _split(text)
    return text if rest else known


def translated_notice(text: str) -> str:
    """A warning or an error. Its cause may be in any words, so that is left to the English page."""
    known, rest = _split(text)
    if rest and _is_wanted():
        rest = gettext("There was a technical problem. The English page has the details.")
    return known + rest


def _is_wanted() -> bool:
    return not (get_language() or "en").startswith("en")


def _split(text: str) -> tuple[str, str]:
    """The translation of the text's opening, as far as it is recognised, and the rest."""
    known, place = "", 0
    while _is_wanted() and (found := _sentence_at(text, place)):
        sentence, match = found
        values = {name: _value(name, value) for name, value in match.groupdict().items()}
        known, place = known + gettext(sentence) % values + values["pause"], match.end()
    return known, text[place:]


def _sentence_at(text: str, place: int) -> tuple[str, re.Match[str]] | None:
    matches = ((sentence, pattern.match(text, place)) for sentence, pattern in _patterns())
    return next(((sentence, match) for sentence, match in matches if match), None)


def _value(name: str, value: str) -> str:
    if name == "day":
        with suppress(ValueError):
            return date_format(datetime.strptime(value, "%d %B %Y").date())
    if name == "language":
        return ", ".join(map(gettext, value.split(" and ")))
    if name in _OUR_OWN_WORDS:
        return gettext(value)
    # A comma between thousands is a decimal point in Swedish and in Vietnamese.
    return value.replace(",", "\u00a0") if name in _NUMBERS else value


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """The longest first, since a short one may match a part of a long one."""
    return [(each, _pattern_of(each)) for each in sorted(SENTENCES, key=len, reverse=True)]


def _pattern_of(sentence: str) -> re.Pattern[str]:
    pieces = _PLACEHOLDER.split(sentence)
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = (f"(?P<{name}>{_SHAPES.get(name, _ANY_SHAPE)})" for name in pieces[1::2])
    return re.compile("".join(pieces) + r"(?P<pause>[.,;]?(?:\s+|$))")
