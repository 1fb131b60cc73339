"""Numbers in text as values: with their units, their rounding and their bounds."""

import math
from collections.abc import Iterator
from dataclasses import replace

import regex

from verifact.nlp import units
from verifact.nlp.amounts import ABOUT_SHARE, Agreement, Bound, Quantity, compare_quantities
from verifact.nlp.dates import find_dates
from verifact.nlp.keywords import stem, stop_words
from verifact.nlp.numerals import Numeral, find_numerals
from verifact.nlp.phrases import Phrases, word_set

__all__ = ["Agreement", "Bound", "Quantity", "compare_quantities", "find_quantities"]

_BOUND_WORDS = {
    Bound.AT_LEAST: """at least|(?:no|not) (?:less|fewer) than
        |(?<!not? )(?:more|greater|higher) than
        |over|above|upwards of|in excess of|exceed(?:s|ed|ing)?|minst|(?:mer|fler) än|över|drygt
        |ít nhất|tối thiểu|(?<!ít |thấp )hơn|trên|[>≥]""",
    Bound.AT_MOST: """at most|up to|(?:no|not) more than|(?<!not? )(?:less|fewer|lower) than|under
        |below|högst|(?:mindre|färre) än|upp till|tối đa|dưới|(?:ít|thấp) hơn|chưa (?:đến|tới|đầy)
        |không quá|[<≤]""",
    Bound.ABOUT: r"""about|around|roughly|approximately|approx\.?|nearly|almost|some|close to
        |estimated|circa|cirka|ca\.?|ungefär|omkring|runt|nästan|närmare|knappt|khoảng|gần|xấp xỉ
        |chừng|[~≈]""",
}
_BOUND_BEFORE = regex.compile(
    r"(?ri)(?<!\w)(?:{})\s?".format(
        "|".join("({})".format(regex.sub(r"\n\s*", "", w)) for w in _BOUND_WORDS.values())
    )
)
_OR_MORE = regex.compile(r"\+(?!\d)|\s(?:or more|eller (?:mer|fler)|trở lên)\b")
_LETTER_SCALE = regex.compile(r"(?i)([kmb])\b")
_LETTER_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}
_MINUS = regex.compile(r"(?r)(?:(?<![^\s(])(?<![\d%]\s)[-−]|\b(?:minus|âm)\s)")
_ORDINAL_ENDING = regex.compile(r"(?:st|nd|rd|th|:[ae])\b")
_ORDINAL_BEFORE = regex.compile(r"(?ri)\b(?:thứ|hạng)\s")
_NOT_A_COUNT = regex.compile(r"(?ri)(?:\b(?:no|any|some|every|the|this|that|which)\s)")
_NOT_AN_AMOUNT = regex.compile(
    r"https?://\S+|\[\d{1,3}(?:[,–-]\s?\d{1,3}){0,9}\]|\b\d\d?:\d\d(?::\d\d)?\b|\b9/11\b|\b24/7\b"
    r"|(?i:\bcovid\s19\b)"
)
_RANGE_JOINT = regex.compile(r"\s?[-–]\s?|\s(?:to|till|đến|tới)\s")
_AND = regex.compile(r"\s(?:and|och|và)\s")
_BETWEEN = regex.compile(r"(?ri)\b(?:between|mellan)\s")
_CHANGE_FROM = regex.compile(
    r"(?ri)(?:(?<!\brang\w{1,3}\s)\bfrom|\bfrån|\b(?:tăng|giảm)\stừ|\bby)\s"
)
_RATIO_JOINT = regex.compile(r"\s(?:in|out of|av|trong)(?:\severy)?\s|/(?=10+\b)")
_PLURAL = regex.compile(r" \w+s\b")
_NEXT_WORDS = regex.compile(r"[ -](\p{L}{2,30})(?: (\p{L}{2,30}))?")
_PEOPLE = word_set(
    """people persons person residents inhabitants citizens individuals personer människor invånare
    người dân"""
)

_PARTS = {"third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_PARTS |= {"tredjedel": 3, "fjärdedel": 4, "femtedel": 5, "tiondel": 10, "ba": 3, "tư": 4}
_COUNTS = {"two": 2, "three": 3, "four": 4, "två": 2, "tre": 3, "hai": 2, "ba": 3}
_FRACTIONS = Phrases(
    en=r"""(?P<count>a|one|two|three|four)[-\s](?P<part>third|quarter|fourth|fifth|tenth)
           (?:s|(?=_of\b|[.,])) | (?<!(?:first|second|a)_)half(?=_(?:of|the|all)\b)""",
    sv=r"(?P<count>en|två|tre)_(?P<part>tredjedel|fjärdedel|femtedel|tiondel)(?:ar)? | hälften",
    vi=r"(?P<count>một|hai|ba)_phần_(?P<part>ba|tư) | một_nửa",
)
_MULTIPLES = Phrases(
    en="(twice|doubled) | (tripled)",
    sv="(dubbelt|fördubbla(?:ts?|des?)) | (tredubbla(?:ts?|des?))",
    vi="(gấp_đôi) | (gấp_ba)",
)
_ORDINALS = Phrases(
    en="""(?<=(?:the|his|her|its|their|['’]s)_)
        (?:(first)|(second)|(third)|(fourth)|(fifth)|(sixth)|(seventh)|(eighth)|(ninth)|(tenth))"""
)

# How far a round number such as 5,000 may be off.
_ROUND = 0.05


def find_quantities(text: str, language: str = "en") -> list[Quantity]:
    """The amounts that `text` states, in order. Dates, clock times and [1] markers are not."""
    masked = _blank(text, [(d.start, d.end) for d in find_dates(text, language)])
    masked = _blank(masked, [found.span() for found in _NOT_AN_AMOUNT.finditer(masked)])
    worded = list(_worded(masked, language))
    masked = _blank(masked, sorted((q.start, q.end) for q in worded))
    found = [*worded, *_written(masked, language)]
    return [replace(q, text=text[q.start : q.end]) for q in sorted(found, key=lambda q: q.start)]


def _blank(text: str, spans: list[tuple[int, int]]) -> str:
    """The text with each span replaced by a mark and spaces, so that offsets stay."""
    pieces, offset = [], 0
    for start, end in spans:
        if start >= offset:
            pieces += [text[offset:start], "¦".ljust(end - start)]
            offset = end
    return "".join(pieces) + text[offset:]


def _worded(text: str, language: str) -> Iterator[Quantity]:
    """Fractions, multiples and ranks that are written without a numeral."""
    for found in _FRACTIONS.finditer(text, language):
        count = _COUNTS.get((found["count"] or "").lower(), 1)
        share = 100 * count / _PARTS.get((found["part"] or "").lower(), 2)
        yield _quantity(text, Numeral(*found.span(), share, share / 7), units.PER_CENT, language)
    for found in _MULTIPLES.finditer(text, language):
        numeral = Numeral(*found.span(), (found.lastindex or 1) + 1, 1)
        yield _quantity(text, numeral, units.TIMES, language)
    for found in _ORDINALS.finditer(text, language):
        if found[0].islower() and _noun(text, found.end(), language):
            numeral = Numeral(*found.span(), found.lastindex or 1, 0)
            yield _quantity(text, numeral, units.ORDINAL, language)


def _written(text: str, language: str) -> Iterator[Quantity]:
    numerals = list(find_numerals(text, language))[::-1]
    while numerals:
        numeral = numerals.pop()
        if numerals and (pair := _pair(text, numeral, numerals[-1], language)):
            numerals.pop()
            yield from pair
        elif quantity := _measured(text, numeral, language):
            yield quantity


def _measured(text: str, numeral: Numeral, language: str) -> Quantity | None:
    """The numeral with its sign, currency, scale letter and unit, unless it counts nothing."""
    start, end, value, step, _ = numeral
    if ending := _ORDINAL_ENDING.match(text, end):
        return _quantity(text, Numeral(start, ending.end(), value, 0), units.ORDINAL, language)
    if _ORDINAL_BEFORE.match(text, 0, start):
        return _quantity(text, numeral, units.ORDINAL, language)
    currency = units.currency_before(text, start)
    letter = _LETTER_SCALE.match(text, end)
    if letter and (currency or letter[1] != "m" or _noun(text, end + 1, language) == "people"):
        scale, end = _LETTER_SCALES[letter[1].lower()], letter.end()
        value, step = value * scale, step * scale
    unit = None if currency else units.unit_after(text, end, language)
    if currency:
        start = currency.edge
    elif unit:
        end = unit.edge
    elif not _counts_something(text, start, end, language):
        return None
    if minus := _MINUS.match(text, 0, start):
        start, value = minus.start(), -value
    name, size, _ = currency or unit or ("", 1.0, 0)
    return _quantity(text, Numeral(start, end, value, step), name, language, size)


def _counts_something(text: str, start: int, end: int, language: str) -> bool:
    written = text[start:end]
    if text[end : end + 1].isalpha():
        return False  # "5G", "3D"
    if written.lower() == "one":
        return bool(_noun(text, end, language)) and not _NOT_A_COUNT.match(text, 0, start)
    is_part_of_a_name = written.istitle() and text[max(start - 2, 0) : start - 1].isalpha()
    is_part_of_a_name |= (
        written.istitle() and text[end + 1 : end + 2].isupper() and not _PLURAL.match(text, end)
    )
    return not (written[0].isalpha() and is_part_of_a_name)


def _pair(text: str, first: Numeral, second: Numeral, language: str) -> list[Quantity]:
    """Two numerals read together: "one in five", "5 to 10 million", "from 3 to 4 per cent"."""
    if second.start - first.end > 24:
        return []
    if _RATIO_JOINT.fullmatch(text, first.end, second.start) and 0 < first.value < second.value:
        share = 100 * first.value / second.value
        is_round = second.value <= 20 or second.value % 100 == 0
        ratio = Numeral(first.start, second.end, share, share / 10)
        return [_quantity(text, ratio, units.PER_CENT, language)] if is_round else []
    low, high = _measured(text, first, language), _measured(text, second, language)
    if (
        not high
        or high.unit == units.ORDINAL
        or (low and low.unit and high.unit not in {"", low.unit})
    ):
        return []
    start, gap = (
        (low.start, text[low.end : high.start])
        if low
        else (first.start, text[first.end : high.start])
    )
    between = _BETWEEN.match(text, 0, start)
    if not (_RANGE_JOINT.fullmatch(gap) or (between and _AND.fullmatch(gap))):
        return []
    if not low or not low.unit or (low.unit in units.CURRENCIES and low.value == first.value):
        # The first figure borrows the scale and the unit of the second.
        size = high.value / second.value if second.value else 1.0
        borrows = (
            first.scale == 1
            and first.value < 1000
            and first.value * second.scale < 10 * second.value
        )
        size *= second.scale if borrows else 1.0
        low = _quantity(
            text,
            first._replace(start=start),
            high.unit or (low.unit if low else ""),
            language,
            size,
        )
    if low.value >= high.value or _CHANGE_FROM.match(text, 0, low.start):
        return [replace(low, noun=high.noun), high]
    ends = [
        q if q.bound is Bound.EXACT else replace(q, low=q.value, high=q.value) for q in (low, high)
    ]
    middle = (low.value + high.value) / 2
    opening = between.start() if between else low.start
    return [
        Quantity(
            "",
            opening,
            high.end,
            middle,
            low.unit,
            ends[0].low,
            ends[1].high,
            Bound.RANGE,
            high.noun,
        )
    ]


def _quantity(text: str, numeral: Numeral, unit: str, language: str, size: float = 1.0) -> Quantity:
    start, end, value, step, _ = numeral
    bound = Bound.EXACT
    if unit != units.ORDINAL:
        if before := _BOUND_BEFORE.match(text, 0, start):
            bound = next(b for b, word in zip(_BOUND_WORDS, before.groups(), strict=True) if word)
            start = before.start()
        elif after := _OR_MORE.match(text, end):
            bound, end = Bound.AT_LEAST, after.end()
    # Rounding to the last digit goes only so far: 1.4 million is not "1 million".
    slack = min(step / 2, abs(value) * (ABOUT_SHARE if step > 1 else 0.2)) * 0.999
    if step <= 1 and abs(value) >= 100 and value % 10 == 0:
        zeros = len(f"{value:.0f}") - len(f"{value:.0f}".rstrip("0"))
        slack = min(10**zeros / 2, abs(value) * _ROUND)
    if bound is Bound.ABOUT:
        slack = max(slack, abs(value) * ABOUT_SHARE)
    slack = 0.0 if bound in {Bound.AT_LEAST, Bound.AT_MOST} or unit == units.ORDINAL else slack
    low = -math.inf if bound is Bound.AT_MOST else (value - slack) * size
    high = math.inf if bound is Bound.AT_LEAST else (value + slack) * size
    return Quantity(
        "", start, end, value * size, unit, low, high, bound, _noun(text, end, language)
    )


def _noun(text: str, offset: int, language: str) -> str:
    found = _NEXT_WORDS.match(text, offset)
    nouns = []
    for word in (w.lower() for w in found.groups() if w) if found else ():
        if word in stop_words(language):
            break
        if word in _PEOPLE:
            return "people"
        nouns.append(stem(word, language))
    return " ".join(nouns)
