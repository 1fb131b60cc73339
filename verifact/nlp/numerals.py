"""Numbers in digits or in words, as written in English, Vietnamese and Swedish."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import regex

from verifact.nlp.tokens import Patterns, Token, matched_runs


class Numeral(NamedTuple):
    start: int
    end: int
    value: float
    step: float
    """What its last written digit is worth: 100,000 for "5.2 million"."""
    scale: float = 1.0
    """The scale word that ends it."""


_SMALL = {
    "en": """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen""",
    "sv": """noll ett två tre fyra fem sex sju åtta nio tio elva tolv tretton fjorton femton sexton
        sjutton arton nitton""",
    "vi": "không một hai ba bốn năm sáu bảy tám chín mười",
}
_TENS = {
    "en": "twenty thirty forty fifty sixty seventy eighty ninety",
    "sv": "tjugo trettio fyrtio femtio sextio sjuttio åttio nittio",
}
_OTHER_WORDS: dict[str, dict[str, float]] = {
    "en": {"a": 1, "half": 0.5},
    "sv": {"en": 1, "halv": 0.5},
    "vi": {"mốt": 1, "tư": 4, "lăm": 5, "nửa": 0.5},
}
_SCALE_WORDS = {
    "en": {
        12: "dozen",
        1e2: "hundred",
        1e3: "thousand",
        1e5: "lakh lakhs",
        1e6: "million millions mn mln",
        1e7: "crore crores",
        1e9: "billion billions bn",
        1e12: "trillion trillions tn",
    },
    "sv": {
        1e2: "hundra",
        1e3: "tusen",
        1e6: "miljon miljoner milj",
        1e9: "miljard miljarder mdr",
        1e12: "biljon biljoner",
    },
    "vi": {10: "mươi chục", 1e2: "trăm", 1e3: "nghìn ngàn", 1e4: "vạn", 1e6: "triệu", 1e9: "tỷ tỉ"},
    "": {1e6: "million millions millionen millones", 1e9: "milliard milliards milliarden"},
}
_JOINERS = {"en": ["and"], "vi": ["linh", "lẻ"]}
# Articles and other everyday words, which are numbers only as part of a longer one.
_NOT_ALONE = frozenset({"a", "half", "en", "ett", "halv", "một", "mốt", "tư", "lăm", "nửa", "năm"})
# "Triệu chứng" is a symptom, and "tỷ lệ" a rate.
_NOT_A_SCALE = regex.compile(r"(?i)(?:triệu\s(?:chứng|tập|phú)|t[ỷỉ]\s(?:lệ|phú|số|giá|trọng))\b")
_DIGITS = regex.compile(r"[0-9][0-9.,]{0,30}")
_GROUPED = regex.compile(r"[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3}")
_SPACED_GROUP = regex.compile(r"\d{3}(?:[.,]\d+)?")
_DECIMAL_POINT_LANGUAGES = {"en", "zh", "ja", "ko", "hi", "th", "he", "ms", "tl"}
_LONGEST_NUMBER = 14


@dataclass(frozen=True)
class _Lexicon:
    values: dict[str, float]
    scales: dict[str, float]
    joiners: list[str]
    patterns: Patterns


@cache
def _lexicon(language: str) -> _Lexicon:
    small = _SMALL.get(language, "").split()
    values: dict[str, float] = {word: n for n, word in enumerate(small) if word != "không"}
    for tens, word in enumerate(_TENS.get(language, "").split(), 2):
        values[word] = 10 * tens
        hyphen = "-" if language == "en" else ""
        values |= {f"{word}{hyphen}{small[n]}": 10 * tens + n for n in range(1, 10)}
    if language == "sv":
        values |= {f"{small[n]}hundra": 100 * n for n in range(1, 10)}
        values |= {f"{word}tusen": 1000 * n for word, n in values.items()}
    values |= _OTHER_WORDS.get(language, {})
    scales = {w: size for size, names in _SCALE_WORDS[language].items() for w in names.split()}
    joiners = _JOINERS.get(language, [])
    digits = {"SHAPE": {"REGEX": "^d"}}
    word_token = {"LOWER": {"IN": [*values, *scales]}}
    pairs = [[a, b] for a in (digits, word_token) for b in (digits, word_token)]
    joined = [{"LOWER": {"IN": list(scales)}}, {"LOWER": {"IN": joiners}}, word_token]
    return _Lexicon(values, scales, joiners, Patterns([[digits], [word_token], *pairs, joined]))


def find_numerals(text: str, language: str) -> Iterator[Numeral]:
    lexicon = _lexicon(language if language in _SMALL else "")
    for run in matched_runs(text, lexicon.patterns):
        index = 0
        while index < len(run):
            numeral, used = _read(text, run[index : index + _LONGEST_NUMBER], lexicon, language)
            if numeral:
                yield numeral
            index += used


def parse_digits(written: str, language: str) -> tuple[float, float] | None:
    """The value of "1,234.5" or "1.234,5", and the worth of its last digit."""
    if not _DIGITS.fullmatch(written):
        return None
    marks = [char for char in written if char in ".,"]
    grouping = "," if language in _DECIMAL_POINT_LANGUAGES else "."
    if (
        len(set(marks)) == 1
        and (len(marks) > 1 or marks[0] == grouping)
        and _GROUPED.fullmatch(written)
    ):
        whole, decimals = written, ""
    else:
        whole, _, decimals = written.rpartition(marks[-1]) if marks else (written, "", "")
        if len(marks) > 1 and (marks[-1] in whole or not _GROUPED.fullmatch(whole)):
            return None  # A version, an address or a list.
    return float(f"{regex.sub('[.,]', '', whole)}.{decimals}0"), 10.0 ** -len(decimals)


def _read(
    text: str, tokens: list[Token], lexicon: _Lexicon, language: str
) -> tuple[Numeral | None, int]:
    """The number that the tokens open with, and how many of them it takes."""
    first = tokens[0].text.lower()
    if first[0].isdigit():
        used = _spaced_groups(text, tokens, language)
        parsed = parse_digits(
            "".join(t.text for t in tokens[:used]),
            language if used == 1 else _spaced_language(tokens[used - 1]),
        )
        if not parsed:
            return None, used
        value, step = parsed
    elif first in lexicon.values:
        used, value, step = 1, lexicon.values[first], 1.0
        if first == "half" and tokens[1:2] and tokens[1].text == "a":
            used = 2
    else:
        return None, 1
    opened_with = used
    groups, scale = [value], 1.0
    while used < len(tokens):
        word = tokens[used].text.lower()
        if word in lexicon.scales and not _NOT_A_SCALE.match(text, tokens[used].start):
            scale = lexicon.scales[word]
            step = _multiply(groups, scale, step)
        elif taken := _addend(tokens[used:], groups[-1], lexicon, in_words=not first[0].isdigit()):
            used += taken - 1
            groups.append(lexicon.values[tokens[used].text.lower()])
            step = scale = 1.0
        else:
            break
        used += 1
    if used == opened_with and first in _NOT_ALONE:
        return None, 1
    return Numeral(tokens[0].start, tokens[used - 1].end, sum(groups), step, scale), used


def _spaced_language(last_group: Token) -> str:
    """After groups set off by spaces, any mark is the decimal one."""
    return "en" if "." in last_group.text else "sv"


def _spaced_groups(text: str, tokens: list[Token], language: str) -> int:
    """How many tokens make up "1 234 567". In English a space more often parts two numbers."""
    used = 1
    if not regex.fullmatch(r"[1-9]\d{0,2}", tokens[0].text):
        return used
    while used < len(tokens) and _SPACED_GROUP.fullmatch(tokens[used].text):
        gap = text[tokens[used - 1].end : tokens[used].start]
        is_spaced = language != "en" or any(t.text.startswith("0") for t in tokens[used : used + 2])
        if not (gap in {"\u00a0", "\u202f", "\u2009"} or (gap == " " and is_spaced)):
            break
        used += 1
        if not tokens[used - 1].text.isdigit():
            break
    return used


def _multiply(groups: list[float], scale: float, step: float) -> float:
    """Apply a scale word to the smaller groups before it, as in "two hundred five thousand"."""
    amount = groups.pop()
    while groups and groups[-1] < scale:
        amount += groups.pop()
    groups.append(amount * scale)
    return step * scale


def _addend(tokens: list[Token], before: float, lexicon: _Lexicon, *, in_words: bool) -> int:
    """How many tokens add a smaller number, as "and five" does to "two hundred"."""
    skipped = int(tokens[0].text.lower() in lexicon.joiners)
    if not in_words or len(tokens) <= skipped:
        return 0
    word = tokens[skipped].text.lower()
    value = lexicon.values.get(word)
    is_scaled = any(t.text.lower() in lexicon.scales for t in tokens[skipped + 1 : skipped + 2])
    if value is None or word in {"a", "en"} or (word == "năm" and not (skipped or is_scaled)):
        return 0
    fits = before >= 10 and before % 10 == 0 and value < (100 if before % 100 == 0 else 10)
    is_teen = before < 20 and "mười" not in lexicon.values
    return skipped + 1 if fits and not is_teen else 0
