"""spaCy's matchers, over tokens that are the same in every language.

spaCy's own tokenizers take quadratic time on runs of punctuation, need an extra package for
Vietnamese, and cut "1.000.000" or "5km" differently by language. So tokens come from one pattern.
"""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import regex

from verifact.nlp.imports import without_torch

_TOKEN = regex.compile(
    r"""\d++(?:[.,]\d++)*+
      | (?:\p{Lu}\.){2,6}
      | \p{L}\w*+(?:[-'’](?!s\b)\w++)*+
      | \n | \S""",
    regex.VERBOSE,
)
# A vocabulary keeps every word that it has seen, so a worker's would grow without end.
_MAX_VOCABULARY = 100_000
_TOKENS_PER_DOC = 5000


class Token(NamedTuple):
    text: str
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Patterns:
    """spaCy Matcher patterns, each of a fixed length, which keeps matching linear."""

    patterns: Sequence[Sequence[dict[str, Any]]]


class _Tools:
    def __init__(self) -> None:
        with without_torch():
            from spacy.lang.xx import MultiLanguage
            from spacy.vocab import create_vocab

        self.vocab = create_vocab("xx", MultiLanguage.Defaults)
        self._matchers: dict[Patterns, Any] = {}

    def doc(self, tokens: Sequence[Token]) -> Any:
        from spacy.tokens import Doc

        # spaCy stores UTF-8, which a lone surrogate does not have.
        words = ["?" if "\ud800" <= t.text <= "\udfff" else t.text for t in tokens]
        return Doc(self.vocab, words=words)

    def matcher(self, patterns: Patterns) -> Any:
        from spacy.matcher import Matcher

        if patterns not in self._matchers:
            matcher = Matcher(self.vocab, validate=False)
            matcher.add("match", [list(pattern) for pattern in patterns.patterns])
            self._matchers[patterns] = matcher
        return self._matchers[patterns]


_lock = threading.Lock()
_tools: _Tools | None = None


def _current_tools() -> _Tools:
    global _tools
    if _tools is None or len(_tools.vocab) > _MAX_VOCABULARY:
        _tools = _Tools()
    return _tools


def _batches(text: str) -> Iterator[list[Token]]:
    """The tokens in batches, each cut after a full stop or a line break where there is one."""
    tokens = (Token(found[0], *found.span()) for found in _TOKEN.finditer(text))
    while batch := list(islice(tokens, _TOKENS_PER_DOC)):
        for token in islice(tokens, _TOKENS_PER_DOC):
            batch.append(token)
            if token.text in {".", "\n"}:
                break
        yield batch


def matched_runs(text: str, patterns: Patterns) -> Iterator[list[Token]]:
    """The stretches of tokens that the patterns match. Overlapping matches are joined."""
    for tokens in _batches(text):
        with _lock:
            tools = _current_tools()
            matches = tools.matcher(patterns)(tools.doc(tokens))
        runs: list[list[int]] = []
        for start, end in sorted(match[1:] for match in matches):
            if runs and start < runs[-1][1]:
                runs[-1][1] = max(runs[-1][1], end)
            else:
                runs.append([start, end])
        yield from (tokens[start:end] for start, end in runs)
