"""Pick passages without a cross-encoder, which exists for English alone."""

from collections.abc import Sequence
from dataclasses import replace

from evidence.multilingual.wording import terms
from evidence.ranking import MAX_QUOTE_CHARS, Passage, Ranker
from evidence.types import SourceText, Statement
from verifact.nlp.keywords import coverage
from verifact.nlp.language import MEASURED_LANGUAGES
from verifact.nlp.sentences import Span, split_sentences

SENTENCES_KEPT = 4
PASSAGES_PER_SOURCE = 2
EMBEDDED_ACROSS_LANGUAGES = (16, 160)
"""Sentences of one source at least, and of all sources together."""
_WORTH_A_SECOND_PASSAGE = 0.12
"""The share of the claim's terms that it must add to the first."""


def shares_words(language: str, source: SourceText) -> bool:
    """Whether a lack of words in common says anything about relevance."""
    return source.language == language and language in MEASURED_LANGUAGES


class MultilingualRanker(Ranker):
    """Within a language, shared words stand in for the cross-encoder. Across, meaning is all."""

    def rank(self, statement: Statement, sources: Sequence[SourceText]) -> list[Passage]:
        least, total = EMBEDDED_ACROSS_LANGUAGES
        share = max(least, total // max(len({source.text for source in sources}), 1))
        kept = []
        for source in sources:
            narrowed = replace(source, spans=source.spans or self._spans(statement, source, share))
            passages = [
                _with_words(statement, replace(p, excerpt=replace(p.excerpt, source=source)))
                for p in super().rank(statement, [narrowed])
            ]
            kept += _worth_reading(statement, sorted(passages, key=_order))
        return sorted(kept, key=_order)

    def rescore(self, claim: str, passages: Sequence[Passage]) -> list[Passage]:
        return [
            passage
            if passage.rerank is None
            else _with_words(Statement(claim, language=passage.excerpt.source.language), passage)
            for passage in super().rescore(claim, passages)
        ]

    def _spans(self, statement: Statement, source: SourceText, share: int) -> tuple[Span, ...]:
        text = source.text
        if len(text) <= MAX_QUOTE_CHARS:
            return (Span(len(text) - len(text.lstrip()), len(text.rstrip())),)
        wanted = terms(statement.text, statement.language)
        shared = {
            span: wanted & terms(text[slice(*span)], source.language)
            for span in split_sentences(text, source.language)
        }
        if shares_words(statement.language, source):
            return _covering(shared)
        # Names and numbers are all that two languages share. Otherwise the opening comes first.
        spans = sorted(shared, key=lambda span: -len(shared[span]))[:share]
        vectors = self.memo.embed(self.embedder, [statement.text, *(text[a:b] for a, b in spans)])
        nearest = (-(vectors[1:] @ vectors[0])).argsort(kind="stable")[:SENTENCES_KEPT]
        return tuple(spans[index] for index in nearest)


def _covering(shared: dict[Span, frozenset[str]]) -> tuple[Span, ...]:
    """The sentence with most of the claim, then those with most of what is still lacking."""
    chosen: list[Span] = []
    left, found = dict(shared), frozenset[str]()
    while left and len(chosen) < SENTENCES_KEPT:
        chosen.append(max(left, key=lambda span: len(left[span]) + 2 * len(left[span] - found)))
        found |= left.pop(chosen[-1])
    return tuple(chosen)


def _with_words(statement: Statement, passage: Passage) -> Passage:
    if not shares_words(statement.language, passage.excerpt.source):
        return passage
    # On the cross-encoder's scale, where -3 is even odds. The floor lets a paraphrase through.
    covered = coverage(statement.text, passage.premise, statement.language)
    return replace(passage, rerank=round(max(24 * (covered - 0.42), -7.0) - 3, 3))


def _worth_reading(statement: Statement, passages: list[Passage]) -> list[Passage]:
    """Of one source's passages, best first."""
    if len(passages) < 2 or not shares_words(statement.language, passages[0].excerpt.source):
        return passages[:PASSAGES_PER_SOURCE]
    wanted = terms(statement.text, statement.language)
    held = {passage: wanted & terms(passage.premise, statement.language) for passage in passages}
    first = max(passages, key=lambda passage: len(held[passage]))
    second = max(passages, key=lambda passage: len(held[passage] - held[first]))
    adds_enough = len(held[second] - held[first]) > _WORTH_A_SECOND_PASSAGE * len(wanted)
    return [first, second] if adds_enough else [first]


def _order(passage: Passage) -> tuple[float, str, str]:
    return -passage.relevance, passage.premise, passage.excerpt.source.id
