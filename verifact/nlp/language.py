"""Which language a text is in."""

import threading
from functools import cache
from typing import Any

import regex

from verifact.nlp.keywords import stop_words, words
from verifact.nlp.phrases import word_set
from verifact.nlp.text import normalise

MEASURED_LANGUAGES = ("en", "vi", "sv")

_SAMPLE_CHARS = 3000
_NOT_PROSE = regex.compile(r"https?://\S+|www\.\S+|pic\.twitter\S+|[@#]\w+")
_NAME = regex.compile(r"(?<=\S )\p{Lu}\w*|^\p{Lu}\w*(?= \p{Lu})")
_VIETNAMESE_LETTER = regex.compile("[ăđơưĩũ\u1ea0-\u1ef9]")
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}]")
# On a few words the classifier is easily led astray, so it chooses among widely written
# languages only, and must be this many times surer of another language than of the default.
_LIKELY = word_set(
    """en vi sv da no fi de nl fr es pt it pl cs sk sl hr ro hu tr id ms tl sw et lt lv is sq ru uk
    bg sr el ar fa ur he hi bn ta te ml mr gu pa ne si th km my ka hy am zh ja ko"""
)
_ODDS = 3.0
_ODDS_AGAINST_STOP_WORDS = 12.0
_ODDS_ON_FEW_WORDS = 20.0
_NEIGHBOURS_OF_SWEDISH = {"da", "no", "de", "fi", "et", "is", "nl"}
_loading = threading.Lock()


def detect_language(text: str, default: str = "en") -> str:
    """An ISO 639-1 code. A text with too little to go on gets `default`."""
    sample = " ".join(_NOT_PROSE.sub(" ", normalise(text[:_SAMPLE_CHARS])).split())
    # Names say little: "Nguyễn Phú Trọng visited Malmö" is English.
    prose = _NAME.sub("", sample)
    if not regex.search(r"\b\p{Ll}{4}", prose) and not _stop_word_count(words(prose), "en"):
        prose = sample
    every = words(prose)
    found = [word for word in every if word.isalpha()]
    if not found:
        return default
    marked = sum(not word.isascii() and bool(_VIETNAMESE_LETTER.search(word)) for word in found)
    chances = {
        code: chance for code, chance in _classifier().rank(prose.lower()) if code in _LIKELY
    }
    best = max(chances, key=lambda code: chances[code])
    if best != "ro" and marked >= max(2, len(found) / 4):
        return "vi"
    if 2 * len(_OTHER_SCRIPT.findall(prose)) > len("".join(found)):
        return best
    own, swedish = _stop_word_count(every, default), _stop_word_count(every, "sv")
    if best in _NEIGHBOURS_OF_SWEDISH and swedish > own and _looks_swedish(found):
        return "sv"
    if best in MEASURED_LANGUAGES and _stop_word_count(every, best) > own:
        return best
    is_plain = "".join(found[1:]).isascii()
    if is_plain and len(found) < 4:
        # Swedish often needs no small word: "Inflationen sjunker".
        may_tell = not own and (len(found) > 1 or not found[0].isascii())
        is_clear = chances[best] > _ODDS_ON_FEW_WORDS * chances.get(default, 0.0)
        return best if best == "sv" and may_tell and is_clear else default
    odds = _ODDS_AGAINST_STOP_WORDS if own and is_plain else _ODDS
    return best if chances[best] > odds * chances.get(default, 0.0) else default


def _stop_word_count(every: list[str], language: str) -> int:
    stops = stop_words(language)
    return sum(word in stops and len(word) > 1 for word in every)


def _looks_swedish(found: list[str]) -> bool:
    """Has one of the common words that Danish and Norwegian spell otherwise."""
    return bool({"är", "och", "inte", "från", "för", "att", "ett", "än", "till"} & set(found))


def _classifier() -> Any:
    # Loading takes a second, which every thread of a cold web process would otherwise spend.
    with _loading:
        return _loaded_classifier()


@cache
def _loaded_classifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
