"""Find the library's passages for a claim."""

from dataclasses import replace
from typing import NamedTuple

from accounts.models import Actor, Visibility
from evidence.index import service as index
from evidence.library.models import COLLECTIONS, LibraryDocument
from evidence.library.shelving import locate
from evidence.snapshots import as_source
from evidence.types import SourceText
from sources.credibility import credibility_of
from verifact.nlp.sentences import Span

LEAST_SCORE = 0.2
"""Below this, a passage is on another subject."""


class LibraryHit(NamedTuple):
    document: LibraryDocument
    span: Span
    score: float


def search_library(
    *, actor: Actor, query: str, language: str = "en", limit: int = 20
) -> list[LibraryHit]:
    """The best passages first, from the documents that `actor` may see."""
    names = [name for who, name in COLLECTIONS.items() if actor.is_desk or who == Visibility.PUBLIC]
    hits = index.search(names, query, language=language, limit=limit)
    found = [(*locate(hit.key), hit.score) for hit in hits if hit.score >= LEAST_SCORE]
    visible = LibraryDocument.objects.current().visible_to(actor).select_related("snapshot")
    documents = visible.defer("snapshot__original").in_bulk({pk for pk, _, _ in found})
    return [LibraryHit(documents[pk], span, score) for pk, span, score in found if pk in documents]


def as_sources(hits: list[LibraryHit]) -> list[SourceText]:
    """One source for each document, with the spans that were found in it."""
    spans: dict[LibraryDocument, list[Span]] = {}
    for document, span, _ in hits:
        # A snapshot that was taken down has no text left.
        if span.end <= len(document.snapshot.text):
            spans.setdefault(document, []).append(span)
    sources = []
    for document, found in spans.items():
        credibility = credibility_of(document.snapshot.url)
        if not credibility.publisher:
            shelf = "Sample library" if document.is_sample else "The desk's library"
            credibility = replace(credibility, publisher=shelf)
        sources.append(as_source(document.snapshot, spans=found, credibility=credibility))
    return sources
