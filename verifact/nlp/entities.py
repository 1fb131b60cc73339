"""Names of people, places and bodies, found by their capitals, and whether two are the same."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from verifact.nlp.aliases import ALIASES, NICKNAMES
from verifact.nlp.keywords import stop_words, words
from verifact.nlp.phrases import word_set
from verifact.nlp.tokens import Patterns, Token, matched_runs


class Name(NamedTuple):
    text: str
    start: int
    end: int
    is_certain: bool = True
    """False for one word that opens a sentence, where a capital proves nothing."""


_PARTICLES = [
    "of",
    "de",
    "del",
    "da",
    "di",
    "van",
    "von",
    "der",
    "bin",
    "al",
    "la",
    "le",
    "du",
    "af",
]
_CAPITAL = {"SHAPE": {"REGEX": "^x?X|^xx-X"}}
_PARTICLE = {"ORTH": {"IN": [*_PARTICLES, "&"]}}
_INITIAL = {"ORTH": {"REGEX": r"^(?:[A-ZÅÄÖ]|St|Mt|TP)$"}}
_PATTERNS = Patterns(
    [
        [_CAPITAL],
        [_CAPITAL, _CAPITAL],
        [_CAPITAL, _PARTICLE, _CAPITAL],
        [_CAPITAL, _PARTICLE, {"ORTH": {"IN": ["der", "den", "la"]}}, _CAPITAL],
        [_INITIAL, {"ORTH": "."}, _CAPITAL],
    ]
)
_TITLES = word_set(
    """mr mrs ms miss dr prof professor sir dame president vice prime minister chancellor senator
    sen rep representative governor gov mayor secretary gen ceo pm former chairman judge pope
    statsminister presidenten ông bà pgs gs ts ths"""
)
_CALENDAR = word_set(
    """january february march april may june july august september october november december jan
    feb aug sept oct nov dec monday tuesday wednesday thursday friday saturday sunday"""
)
# Everyday words that open sentences in news and in claims.
_OPENERS = word_set(
    """one two three four five six seven eight nine ten many most more several few less last next
    first today yesterday tomorrow meanwhile instead despite unlike like never nothing none nobody
    everyone people police men women children video photo image picture research evidence data
    study fact false true claim verdict rating note please see read watch look let get go thanks
    well overall later earlier born given based global human climate water sea ice carbon många
    flera fler förra nästa idag igår polisen forskare regeringen ändå dessutom"""
)
_COMMON_ENDING = regex.compile(
    r"\p{Ll}{2}(?:ing|ly|ed|tions?|sions?|ments?|ists|ers|ors|ies|ity|ness|ous|ive|ical|ates|ines"
    r"|ts|ls|ks|ces|res|ses|arna|erna|orna|ningen|heten)$"
)
_VIETNAMESE_SYLLABLE = regex.compile(
    r"(?:ngh?|nh|ch|gh|gi|kh|ph|qu|th|tr|[bcdghklmnpqrstvx])?[aeiouy]{1,3}(?:ng|nh|ch|[cmnpt])?"
)
_BEFORE_A_VIETNAMESE_NAME = regex.compile(r"(?ri)\b(?:ông|bà|anh|chị|ở|tại|tỉnh|nước|phố)\s")
_SENTENCE_OPENING = regex.compile(
    r"""(?r)(?:^|(?<!\b(?:Mr|Ms|Mrs|Dr))[.!?:…\n•|“"‘])[\s"'”’(\[*#–—-]{0,6}"""
)
_LOWER_SUFFIX = regex.compile(r"(?<=\p{Lu}\w*)(?:-\p{Ll}{3,}\w*|['’](?:re|ve|ll|d|m))+$")
_LONGEST_NAME = 8
_LEGAL_FORMS = word_set("inc ltd llc plc corp corporation co company ab the")
_KINDS = word_set("university city state province county river island group party")
# With one of these in front, it is another place or another person.
_QUALIFIERS = word_set(
    """north south east west northern southern eastern western new central latin equatorial papua
    of nam bac"""
)
_GENERATIONS = frozenset({"jr", "sr", "ii", "iii", "iv"})


def find_names(text: str, language: str = "en") -> list[Name]:
    """The names in `text`, in order, without titles such as "President"."""
    lower_case = set(regex.findall(r"\b\p{Ll}+", text))
    is_shouted = len(text) > 12 and text.isupper()
    names = []
    for run in matched_runs(text, _PATTERNS):
        for tokens in _pieces(run, language, is_shouted):
            name = _as_name(text, tokens, language, lower_case)
            if name and (not is_shouted or name_key(name.text) in _aliases().values()):
                names.append(name)
    certain = {name.text for name in names if name.is_certain}
    return [name._replace(is_certain=name.text in certain) for name in names]


def name_key(name: str) -> str:
    """One form for the spellings of a name: no case, accents, titles or known aliases."""
    parts = _parts(name)
    joined = "".join(parts)
    return _aliases().get(joined) or _aliases().get(joined.removesuffix("s")) or " ".join(parts)


def same_name(first: str, second: str) -> bool:
    """Whether both can name the same thing, as "Obama" and "Barack Obama" can."""
    one, other = name_key(first).split(), name_key(second).split()
    if not one or not other:
        return False
    if _same_word("".join(one), "".join(other)):
        return True
    if _is_acronym(first, second) or _is_acronym(second, first):
        return True
    short, long = sorted((one, other), key=len)
    if _GENERATIONS.intersection(short) != _GENERATIONS.intersection(long):
        return False
    if long[:-1] == short and long[-1] in _KINDS:
        return True
    if len(short) == len(long) == 1 or not _same_word(short[-1], long[-1]):
        return False
    if long[-len(short) :][:-1] == short[:-1] and len(short) < len(long):
        return long[-len(short) - 1] not in _QUALIFIERS
    middle_agrees = len(short) == 2 or (
        len(short) == len(long) and all(map(_same_given_name, short[1:-1], long[1:-1]))
    )
    return len(short) > 1 and middle_agrees and _same_given_name(short[0], long[0])


def missing_names(text: str, other: str, language: str = "en") -> list[Name]:
    """The names of `text` that `other` does not mention in any form."""
    names = find_names(text, language)
    if not names:
        return []
    spellings = {name.text for name in find_names(other, language)}
    plain = f" {' '.join(_fold(other))} "

    def is_mentioned(name: str) -> bool:
        phrase = " ".join(_fold(name))
        is_a_word = phrase in stop_words(language)  # "US" is not in "tell us".
        if not is_a_word and (f" {phrase} " in plain or f" {phrase}s " in plain):
            return True
        return any(same_name(name, spelling) for spelling in spellings)

    mentioned = {spelling: is_mentioned(spelling) for spelling in {name.text for name in names}}
    return [name for name in names if not mentioned[name.text]]


def merge_names(names: Iterable[str]) -> dict[str, str]:
    """Each spelling's fullest form. "Obama" stays apart if both Barack and Michelle are named."""
    merged: dict[str, str] = {}
    by_ending: dict[str, list[str]] = defaultdict(list)
    for name in sorted(set(names), key=lambda n: (-len(_parts(n)), -len(n), n)):
        parts = name_key(name).split()
        endings = {p.removesuffix("s") for p in (*parts[-2:], "".join(parts), _initials(name)) if p}
        fuller = {full for e in endings for full in by_ending[e] if same_name(name, full)}
        merged[name] = fuller.pop() if len(fuller) == 1 else name
        if merged[name] == name:
            for ending in endings:
                by_ending[ending].append(name)
    return merged


def _pieces(run: list[Token], language: str, is_shouted: bool) -> Iterator[list[Token]]:
    """A run of capitalised words, cut at those that are no part of a name."""
    piece: list[Token] = []
    for index, token in enumerate([*run, Token("", 0, 0)]):
        word = token.text.lower().replace("’", "'")
        is_acronym = token.text.isupper() and len(word) > 1 and not is_shouted
        is_initial = len(word) == 1 and (
            bool(piece) or any(t.text == "." for t in run[index + 1 : index + 2])
        )
        # Many Vietnamese names are also everyday words, so only an opening word is dropped.
        is_stop = word in stop_words(language) and (language != "vi" or index == 0)
        is_stop = is_stop and not (is_acronym or is_initial or token.text in _PARTICLES)
        is_date = word in _CALENDAR and not piece
        if (
            word
            and not (is_stop or is_date or word in _TITLES)
            and (piece or token.text not in {*_PARTICLES, ".", "&"})
        ):
            piece.append(token)
            continue
        while piece and piece[-1].text in {*_PARTICLES, ".", "&"}:
            piece.pop()
        if 0 < len(piece) <= _LONGEST_NAME:
            yield piece
        piece = []


def _as_name(text: str, tokens: list[Token], language: str, lower_case: set[str]) -> Name | None:
    opens = bool(_SENTENCE_OPENING.match(text, 0, tokens[0].start))
    if opens and tokens[0].text.lower() in _OPENERS and len(tokens) != 2:
        tokens = tokens[1:] if len(tokens) > 1 and tokens[1].text not in _PARTICLES else tokens[2:]
        opens = False
    if not tokens:
        return None
    start = tokens[0].start
    written = text[start : tokens[-1].end]
    written = _LOWER_SUFFIX.sub("", written) if len(written) < 200 else ""
    name = Name(written, start, start + len(written))
    if len(written) < 2 or written.lower() in stop_words(language) - {"us", "who"}:
        return None
    if len(tokens) > 1 or not written.istitle():
        return name
    is_known = name_key(written) in _aliases().values()
    if language == "vi" and _VIETNAMESE_SYLLABLE.fullmatch("".join(_fold(written))):
        is_known = is_known and written in ALIASES
        return name if is_known or _BEFORE_A_VIETNAMESE_NAME.match(text, 0, start) else None
    if is_known or not opens:
        return name
    if written.lower() in lower_case or _COMMON_ENDING.search(written):
        return None
    return name._replace(is_certain=False)


def _fold(text: str) -> list[str]:
    plain = unicodedata.normalize("NFD", text.lower().replace("đ", "d"))
    plain = regex.sub(r"\p{Mn}|(?<=\b\p{L})\.(?=\p{L}\b)", "", plain)
    return words(plain)


@lru_cache(maxsize=20_000)
def _parts(name: str) -> tuple[str, ...]:
    parts = _fold(name)
    return tuple([p for p in parts if p not in _TITLES and p not in _LEGAL_FORMS] or parts)


@cache
def _aliases() -> dict[str, str]:
    rows = [row.split(", ") for row in ALIASES.strip().splitlines()]
    return {"".join(_parts(name)): " ".join(_parts(row[0])) for row in rows for name in row}


def _initials(name: str) -> str:
    parts = [p for p in _parts(name) if p not in {"of", "for", "and", "on", "och"}]
    return "".join(part[0] for part in parts) if len(parts) > 1 else ""


def _is_acronym(short: str, long: str) -> bool:
    return short.isupper() and "".join(_fold(short)) == _initials(long)


def _same_word(first: str, second: str) -> bool:
    """Allows for a plural, or for the Swedish genitive."""
    return first == second or (
        len(first) > 2 and len(second) > 2 and first.removesuffix("s") == second.removesuffix("s")
    )


def _same_given_name(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    if short == long or (len(short) == 1 and long.startswith(short)):
        return True
    return any({first, second} <= set(row.split()) for row in NICKNAMES.split(","))
