"""Pick the few passages worth reading: by keywords, then embeddings, then a cross-encoder."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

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
MAX_EMBEDDED = 48
SENTENCES_PER_SOURCE = (5, 24)
"""The least and the most that are embedded: MAX_EMBEDDED is shared between the sources."""
PASSAGES_PER_SOURCE = 3
MAX_RERANKED = 10
MIN_SIMILARITY = 0.1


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

    def rank(self, statement: Statement, sources: Sequence[SourceText]) -> list[Passage]:
        """Passages that do not overlap, most relevant first, whatever the sources' order."""
        wanted = stems(statement.text, statement.language)
        least, most = SENTENCES_PER_SOURCE
        share = MAX_EMBEDDED // max(len({source.text for source in sources}), 1)
        limit = min(max(share, least), most)
        candidates = [p for source in sources for p in _candidates(source, wanted, limit)]
        if not candidates:
            return []
        scored = self._with_similarity(statement.text, candidates)
        nearest = _spread(p for p in scored if p.excerpt.similarity >= MIN_SIMILARITY)
        return _best_first(self._with_rerank(statement.text, _within(nearest, MAX_RERANKED)))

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


def _spread(passages: Iterable[Passage]) -> list[Passage]:
    """A few passages of each source, leaving out those already read as a neighbour."""
    kept: dict[str, list[Passage]] = {}
    for passage in _best_first(passages):
        excerpt = passage.excerpt
        own = kept.setdefault(excerpt.source.id, [])
        if len(own) < PASSAGES_PER_SOURCE and not any(
            excerpt.start < other.context.end and other.context.start < excerpt.end for other in own
        ):
            own.append(passage)
    return [passage for own in kept.values() for passage in own]


def _candidates(source: SourceText, wanted: frozenset[str], limit: int) -> list[Passage]:
    text, language = source.text, source.language
    if not any(character.isalnum() for character in text):
        return []
    heading = _heading(source, wanted)
    whole = Span(len(text) - len(text.lstrip()), len(text.rstrip()))
    if not source.spans and len(text) <= SHORT_SOURCE_CHARS:
        return [Passage(Excerpt(source, *whole), whole, heading)]
    sentences = _sentences(text, language)
    anchors = [piece for span in source.spans for piece in _cut(text, span)] or sentences
    passages = []
    for anchor in _by_keywords(source, anchors, wanted)[:limit]:
        neighbours = _neighbours(anchor, sentences)
        context = whole if len(text) <= MAX_CONTEXT_CHARS else _grow(anchor, neighbours)
        # The quote takes in a neighbour that holds part of the claim which the sentence lacks.
        lacking = wanted - stems(f"{heading} {text[slice(*anchor)]}", language)
        needed = [n for n in neighbours if len(lacking & stems(text[slice(*n)], language)) > 1]
        quote = _grow(anchor, [n for n in needed if context.start <= n.start < context.end])
        passages.append(Passage(Excerpt(source, *quote), context, heading))
    return passages


def _heading(source: SourceText, wanted: frozenset[str]) -> str:
    """The title, unless it asks or restates the claim: a model would take that for support."""
    title = " ".join(source.title.split())
    shared = len(wanted & stems(title, source.language))
    if "?" in title or (shared >= 3 and shared >= 0.7 * len(wanted)):
        return ""
    return title if len(title) <= MAX_TITLE_CHARS else title[:MAX_TITLE_CHARS].rsplit(" ", 1)[0]


def _by_keywords(source: SourceText, spans: Sequence[Span], wanted: frozenset[str]) -> list[Span]:
    """First the spans that hold most of the claim's words, rare words counting for more."""
    shared = {span: wanted & stems(source.text[slice(*span)], source.language) for span in spans}
    frequency = Counter(word for words in shared.values() for word in words)

    def score(span: Span) -> float:
        return math.fsum(math.log(1 + len(shared) / frequency[word]) for word in shared[span])

    return sorted(shared, key=score, reverse=True)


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


@lru_cache(maxsize=64)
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
