"""What the detector sees of a sentence, besides an embedder's reading of it."""

import math
import re
import zlib
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from claims.detection.wordlists import word_lists

PHRASE_SLOTS = 2**17
_TOKEN = re.compile(r"\w+(?:'\w+)?|[?$%\"]")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_DIGITS = re.compile(r"\d+")
_CUES = (
    *("future", "stance", "taste", "command", "attribution", "past"),
    *("evaluation", "personal", "statistical", "scientific", "definitive"),
)


def cue_rows(texts: Sequence[str], language: str) -> NDArray[np.float32]:
    """Signs that mean the same in every language, a row for each text."""
    lists = word_lists(language)
    # Vietnamese puts spaces between syllables.
    tokens_a_word = 1.4 if language == "vi" else 1.0
    rows = []
    for text in texts:
        words = text.split()
        rows.append(
            [
                math.log1p(min(len(words) / tokens_a_word, 50)) / 3,
                bool(_DIGITS.search(text)),
                bool(_YEAR.search(text)),
                any(word[0].isupper() and word[1:2].isalpha() for word in words[1:]),
                text.endswith("?"),
                *(bool(getattr(lists, cue).search(text)) for cue in _CUES),
            ]
        )
    return np.array(rows, dtype=np.float32)


def phrase_slots(text: str) -> list[int]:
    """The slots that a sentence's words and word pairs hash to."""
    folded = _DIGITS.sub("0", _YEAR.sub("YEAR", text.lower().replace("’", "'")))
    tokens = _TOKEN.findall(folded)
    phrases = [
        *tokens,
        *(f"{first} {second}" for first, second in pairwise(["^", *tokens])),
        *(f"-{token[-3:]}" for token in tokens if len(token) > 4),
    ]
    return sorted({zlib.crc32(p.encode(errors="replace")) % PHRASE_SLOTS for p in phrases})
