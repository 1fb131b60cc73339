"""Cue words for each measured language."""

from claims.detection.wordlists.base import WordLists
from claims.detection.wordlists.english import ENGLISH
from claims.detection.wordlists.swedish import SWEDISH
from claims.detection.wordlists.vietnamese import VIETNAMESE

__all__ = ["WordLists", "word_lists"]

_BY_LANGUAGE = {"en": ENGLISH, "sv": SWEDISH, "vi": VIETNAMESE}
_NONE = WordLists()


def word_lists(language: str) -> WordLists:
    return _BY_LANGUAGE.get(language, _NONE)
