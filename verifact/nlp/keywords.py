"""Content words, stop words and stems."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from typing import Any

import regex

from verifact.nlp.phrases import word_set

_WORD = regex.compile(r"\d++(?:[.,]\d++)++|\w++(?:'(?!s\b)\p{L}++)?")
# The same on ASCII, where `re` is several times quicker.
_ASCII_WORD = re.compile(r"\d++(?:[.,]\d++)++|\w++(?:'(?!s\b)[a-z]++)?", re.ASCII)
_POSSESSIVE = regex.compile(r"(?<=\w)'s\b")
_ACRONYM = regex.compile(r"\b[A-Z]{2,3}\b")
_TWO_CAPITALS = re.compile("[A-Z][A-Z]")

# Function words only. Words such as "more", "first" and "tăng" carry a claim's meaning.
_STOP_WORDS = {
    "en": """a about above according across after again against ago all almost along already also
        although am among an and another any are aren't around as at be because been before being
        below between both but by can can't cannot could couldn't did didn't do does doesn't doing
        don't down during each either even ever every for from further had hadn't has hasn't have
        haven't having he her here hers herself him himself his how however i i'm i've if in
        including indeed into is isn't it its itself just may me might much must my myself neither
        no nor not now of off on once onto or other our ours out over own per said same say says
        shall she should shouldn't since so some still such than that the their theirs them
        themselves then there therefore these they they're they've this those though through thus
        to too toward towards under until up upon us very via was wasn't we we're we've were
        weren't what when where whether which while who whom whose why will with within without
        won't would wouldn't yes yet you you're your yours""",
    "sv": """alla allt att av bara blev bli blir blivit bland både de dem den denna deras dess dessa
        det detta dig din dina ditt dock du där därför då efter eftersom ej eller en enligt er era
        ett fanns finns från för före genom ha hade haft han hans har henne hennes hon honom hos hur
        här i icke inga ingen inget innan inom inte jag ju kan kommer kring kunde man med medan
        mellan men mig min mina mitt mot mycket måste ni nu när någon något några och också om oss
        på redan sa sade samma samt sedan sig sin sina sitt själv ska skall skulle som så säger till
        under upp ur ut utan vad var vara varför varit varje vars vem vi vid vilka vilken vilket
        vår våra vårt än är även åt över""",
    "vi": """à ai anh ấy bà bị bởi các cái cho chưa chỉ chị chúng có còn của cùng cũng cả do dù
        dưới đã đang đây đó được đến đều để gì giữa hay hoặc họ khi không kia là lại lên mà mình
        mọi mỗi một nào này nên nếu nhau như nhưng những nó nữa ông ở phải qua ra rất rằng rồi sau
        sẽ sự ta tại theo thì tôi trên trong trước tuy tới từ từng và vào vẫn vậy về vì việc với
        vừa""",
}
_STEMMERS = word_set(
    """ar ca cs da de el en es et eu fi fr ga hi hu hy id it lt ne nl no pt ro ru sr sv ta tr"""
)
_LONGEST_STEMMED = 40
_stemming = threading.Lock()


def words(text: str) -> list[str]:
    """Every word in lower case. "3.5" is one word, and a possessive ending is none."""
    plain = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    if "'s" in plain:
        plain = _POSSESSIVE.sub("", plain)
    return list((_ASCII_WORD if plain.isascii() else _WORD).findall(plain))


@cache
def stop_words(language: str) -> frozenset[str]:
    """Empty for a language without a list, so that every word of it counts."""
    return frozenset(_STOP_WORDS.get(language, "").split())


def keywords(text: str, language: str = "en", limit: int | None = None) -> list[str]:
    """The content words, in order and without repeats."""
    stops = stop_words(language)
    # In capitals, "US" and "WHO" are names.
    if _TWO_CAPITALS.search(text) and not text.isupper():
        stops = stops.difference(word.lower() for word in _ACRONYM.findall(text))
    content = [
        word
        for word in words(text)
        if word not in stops and (len(word) > 1 or not word.isascii() or word.isdigit())
    ]
    return list(dict.fromkeys(content))[:limit]


def stem(word: str, language: str = "en") -> str:
    """The Snowball stem of a word in lower case, or the word where the language has no stemmer."""
    if language not in _STEMMERS or len(word) > _LONGEST_STEMMED:
        return word
    return _stem(word, language)


def stems(text: str, language: str = "en") -> frozenset[str]:
    return frozenset(stem(word, language) for word in keywords(text, language))


def coverage(text: str, other: str, language: str = "en") -> float:
    """The share of the content words of `text` that `other` has too, in any inflection."""
    wanted = stems(text, language)
    return len(wanted & stems(other, language)) / len(wanted) if wanted else 0.0


@lru_cache(maxsize=50_000)
def _stem(word: str, language: str) -> str:
    with _stemming:
        return str(_stemmer(language).stemWord(word))


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    return Stemmer.Stemmer(language, maxCacheSize=0)
