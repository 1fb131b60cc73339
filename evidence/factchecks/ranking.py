"""How likely it is that a text repeats a claim that has been checked."""

import math
import re
from typing import NamedTuple

from verifact.nlp.text import one_line

_LINK = re.compile(r"https?://\S+|pic\.twitter\.com/\S+", re.IGNORECASE)
_HANDLE_AFTER_NAME = re.compile(r"\(@\w+\)")
_TAG = re.compile(r"[#@](\w+)")
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\d)(?=[A-Z])")


class Signals(NamedTuple):
    similarity: float
    keyword_score: float
    rerank: float


# From `python -m benchmarks.matching DATA --fit`.
WEIGHTS = Signals(similarity=5.14, keyword_score=0.73, rerank=0.34)
BIAS = -3.74


def likeness(signals: Signals) -> float:
    """From 0 to 1."""
    logit = BIAS + sum(weight * value for weight, value in zip(WEIGHTS, signals, strict=True))
    return 1 / (1 + math.exp(-logit))


def as_query(text: str) -> str:
    """A post without its links, and with its hashtags and handles spelt out as words."""
    bare = _HANDLE_AFTER_NAME.sub(" ", _LINK.sub(" ", text))
    return one_line(_TAG.sub(lambda tag: f" {_WORD_BREAK.sub(' ', tag[1])}", bare))
