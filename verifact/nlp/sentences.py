"""Sentence splitting, with offsets."""

from functools import cache
from typing import Any, NamedTuple


class Span(NamedTuple):
    """A half-open range of code points."""

    start: int
    end: int


@cache
def _pipeline(language: str) -> Any:
    import spacy

    pipeline = spacy.blank(language if language in {"en", "sv"} else "xx")
    pipeline.add_pipe("sentencizer")
    return pipeline


def split_sentences(text: str, language: str = "en") -> list[Span]:
    """The sentences of `text`, in order and without surrounding white space."""
    spans = []
    offset = 0
    for line in text.split("\n"):
        for sentence in _pipeline(language)(line).sents:
            if words := sentence.text.strip():
                start = offset + sentence.start_char + sentence.text.index(words)
                spans.append(Span(start, start + len(words)))
        offset += len(line) + 1
    return spans
