"""Pick the few passages worth reading: by keywords, then embeddings, then a cross-encoder."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from evidence.types import Excerpt, SourceText, Statement
from verifact.nlp.embedder import Embedder
from verifact.nlp.keywords import stems
from verifact.nlp.memo import Memo
from verifact.nlp.reranker import Reranker
from verifact.nlp.sentences import Span, split_sentences

SHORT_SOURCE_CHARS = 320
"""A source this short is quoted whole."""
MAX_QUOTE_CHARS = 600
MAX_CONTEXT_CHARS = 600
MAX_TITLE_CHARS = 80
FURTHER_SENTENCES = 30
"""How many are embedded beside each source's best one."""
PASSAGES_PER_SOURCE = 3
MAX_RERANKED = 10
MIN_SIMILARITY = 0.1
_SOURCES_KEPT = 64


@dataclass(frozen=True)
class Passage:
    """An excerpt, with what is needed to read it."""

    excerpt: Excerpt
    context: Span
    """The excerpt and its neighbours."""
    heading: str
    rerank: float | None = None
    """The cross-encoder's logit, where there is one for the language."""

    @property
    def premise(self) -> str:
        return self.headed(self.excerpt.source.text[slice(*self.context)])

    @property
    def relevance(self) -> float:
        """From 0, for another subject, to 1, for the claim's own people and event."""
        return relevance_of(self.excerpt.similarity, self.rerank)

    def alone(self) -> "Passage":
        return replace(self, context=Span(self.excerpt.start, self.excerpt.end), heading="")

    def headed(self, text: str) -> str:
        return " ".join((f"{self.heading}: {text}" if self.heading else text).split())


def relevance_of(similarity: float, rerank: float | None) -> float:
    by_embedding = 10 * (similarity - 0.45)
    logit = by_embedding if rerank is None else (by_embedding + 0.5 * (rerank + 3)) / 2
    return 1 / (1 + math.exp(-logit))


@dataclass(frozen=True)
class Ranker:
    embedder: Embedder
    reranker: Reranker | None
    memo: Memo
    is_limited: bool = True
    """Without limits, both models see every sentence before the best are chosen."""

    def rank(self, statement: Statement, sources: Sequence[SourceText]) -> list[Passage]:
        """Passages that do not overlap, most relevant first, whatever the sources' order."""
        wanted = stems(statement.text, statement.language)
        anchors = [anchor for source in sources for anchor in _anchors(source, wanted)]
        if not anchors:
            return []
        chosen = _by_keywords(anchors) if self.is_limited else anchors
        scored = self._with_similarity(statement.text, [_passage(a, wanted) for a in chosen])
        near = [p for p in scored if p.excerpt.similarity >= MIN_SIMILARITY]
        if not self.is_limited:
            return _best_first(_spread(self._with_rerank(statement.text, near), wanted))
        nearest = _within(_spread(near, wanted), MAX_RERANKED)
        return _best_first(self._with_rerank(statement.text, nearest))

    def rescore(self, claim: str, passages: Sequence[Passage]) -> list[Passage]:
        """The same passages in the same order, scored against another claim."""
        return self._with_rerank(claim, self._with_similarity(claim, passages))

    def _with_rerank(self, claim: str, passages: Sequence[Passage]) -> list[Passage]:
        if self.reranker is None:
            return list(passages)
        scores = self.memo.score(self.reranker, claim, [p.premise for p in passages])
        return [replace(p, rerank=round(s, 3)) for p, s in zip(passages, scores, strict=True)]

    def _with_similarity(self, claim: str, passages: Sequence[Passage]) -> list[Passage]:
        texts = [claim, *(passage.headed(passage.excerpt.quote) for passage in passages)]
        vectors = self.memo.embed(self.embedder, texts)
        return [
            replace(p, excerpt=replace(p.excerpt, similarity=round(float(vector @ vectors[0]), 4)))
            for p, vector in zip(passages, vectors[1:], strict=True)
        ]


def most_relevant(passages: Sequence[Passage], limit: int) -> list[Passage]:
    """The best `limit` different texts, each with its exact copies, which cost nothing to read."""
    return _best_first(_within(passages, limit))


def best_coverage(statement: Statement, source: SourceText) -> float:
    """The largest share of the claim's words in a source's title and three sentences running."""
    wanted = stems(statement.text, statement.language)
    titled = wanted & stems(source.title, source.language)
    shared = [anchor.shared for anchor in _anchors(source, wanted)]
    found = (len(titled.union(*shared[first : first + 3])) for first in range(len(shared)))
    return max(found, default=0) / max(len(wanted), 1)


def _within(passages: Sequence[Passage], limit: int) -> list[Passage]:
    taken: Counter[str] = Counter()
    scored = []
    for passage in _best_first(passages):
        source = passage.excerpt.source
        # Another source's best passage is worth more than this one's second best, and a
        # source that cannot decide must not crowd out one that can.
        order = (not source.credibility.can_decide, 0.15 * taken[source.id] - passage.relevance)
        scored.append((order, passage.premise))
        taken[source.id] += 1
    chosen = list(dict.fromkeys(premise for _, premise in sorted(scored)))[:limit]
    return [passage for passage in passages if passage.premise in chosen]


def _best_first(passages: Iterable[Passage]) -> list[Passage]:
    return sorted(passages, key=lambda p: (-p.relevance, p.premise, p.excerpt.source.id))


def _spread(passages: Iterable[Passage], wanted: frozenset[str]) -> list[Passage]:
    """A few passages of each source, leaving out those already read as a neighbour."""

    def promise(passage: Passage) -> float:
        # Under a title that fits the claim, every sentence seems near it. Its own words tell.
        excerpt = passage.excerpt
        own = wanted & stems(excerpt.quote, excerpt.source.language) if passage.heading else ()
        return passage.relevance + len(own) / max(len(wanted), 1)

    kept: dict[str, list[Passage]] = {}
    for passage in sorted(_best_first(passages), key=promise, reverse=True):
        excerpt = passage.excerpt
        own = kept.setdefault(excerpt.source.id, [])
        if len(own) < PASSAGES_PER_SOURCE and not any(
            excerpt.start < other.context.end and other.context.start < excerpt.end for other in own
        ):
            own.append(passage)
    return [passage for own in kept.values() for passage in own]


class _Anchor(NamedTuple):
    """A sentence that a passage could be built around, and the claim's words in it."""

    source: SourceText
    span: Span
    shared: frozenset[str]


@lru_cache(maxsize=_SOURCES_KEPT)
def _anchors(source: SourceText, wanted: frozenset[str]) -> list[_Anchor]:
    text = source.text
    if not any(character.isalnum() for character in text):
        return []
    if source.spans:
        spans = [piece for span in source.spans for piece in _cut(text, span)]
    else:
        spans = [_whole(text)] if _is_short(source) else _sentences(text, source.language)
    return [_Anchor(source, s, wanted & stems(text[slice(*s)], source.language)) for s in spans]


def _by_keywords(anchors: Sequence[_Anchor]) -> list[_Anchor]:
    """Each source's best sentence, and the best of the rest. Rare words count for more."""
    # Copies of a source are counted once, so that they change nothing.
    shared = {(anchor.source.text, anchor.span): anchor.shared for anchor in anchors}
    frequency = Counter(word for words in shared.values() for word in words)

    def order(place: tuple[str, Span]) -> tuple[float, Span, str]:
        score = math.fsum(math.log(1 + len(shared) / frequency[word]) for word in shared[place])
        return -score, place[1], place[0]

    ranked = sorted(shared, key=order)
    firsts = set({text: (text, span) for text, span in reversed(ranked)}.values())
    chosen = firsts.union([place for place in ranked if place not in firsts][:FURTHER_SENTENCES])
    return [anchor for anchor in anchors if (anchor.source.text, anchor.span) in chosen]


def _passage(anchor: _Anchor, wanted: frozenset[str]) -> Passage:
    source, span, _ = anchor
    text, language = source.text, source.language
    heading = _heading(source, wanted)
    if _is_short(source):
        return Passage(Excerpt(source, *span), span, heading)
    neighbours = _neighbours(span, _sentences(text, language))
    context = _whole(text) if len(text) <= MAX_CONTEXT_CHARS else _grow(span, neighbours)
    # The quote takes in a neighbour that holds part of the claim which the sentence lacks.
    lacking = wanted - stems(f"{heading} {text[slice(*span)]}", language)
    needed = [n for n in neighbours if len(lacking & stems(text[slice(*n)], language)) > 1]
    quote = _grow(span, [n for n in needed if context.start <= n.start < context.end])
    return Passage(Excerpt(source, *quote), context, heading)


def _is_short(source: SourceText) -> bool:
    return not source.spans and len(source.text) <= SHORT_SOURCE_CHARS


def _whole(text: str) -> Span:
    return Span(len(text) - len(text.lstrip()), len(text.rstrip()))


def _heading(source: SourceText, wanted: frozenset[str]) -> str:
    """The title, unless it asks or restates the claim: a model would take that for support."""
    title = " ".join(source.title.split())
    shared = len(wanted & stems(title, source.language))
    if "?" in title or (shared >= 3 and shared >= 0.7 * len(wanted)):
        return ""
    return title if len(title) <= MAX_TITLE_CHARS else title[:MAX_TITLE_CHARS].rsplit(" ", 1)[0]


def _neighbours(anchor: Span, sentences: Sequence[Span]) -> list[Span]:
    before = [span for span in sentences if span.end <= anchor.start]
    after = [span for span in sentences if span.start >= anchor.end]
    return before[-1:] + after[:1]


def _grow(span: Span, neighbours: Iterable[Span]) -> Span:
    for neighbour in neighbours:
        wider = Span(min(span.start, neighbour.start), max(span.end, neighbour.end))
        if wider.end - wider.start <= MAX_CONTEXT_CHARS:
            span = wider
    return span


@lru_cache(maxsize=_SOURCES_KEPT)
def _sentences(text: str, language: str) -> list[Span]:
    return [piece for span in split_sentences(text, language) for piece in _cut(text, span)]


def _cut(text: str, span: Span) -> list[Span]:
    """Break a run-on, such as a table or a list, between words."""
    pieces = []
    start = span.start
    while span.end - start > MAX_QUOTE_CHARS:
        space = text.rfind(" ", start + 1, start + MAX_QUOTE_CHARS)
        end = space if space > 0 else start + MAX_QUOTE_CHARS
        pieces.append(Span(start, end))
        start = end + (space > 0)
    return [*pieces, Span(start, span.end)]
