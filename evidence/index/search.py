"""Search by keywords and by meaning together."""

from collections.abc import Sequence

from django.conf import settings

from evidence.index.embedding import catch_up, embedder_for
from evidence.index.keywords import KeywordQuery
from evidence.index.models import Collection, Entry, Space, Vector
from evidence.index.stores import get_store
from evidence.index.types import Hit
from evidence.runtime import get_models
from verifact.nlp.embedder import Embedder, Vectors
from verifact.nlp.text import normalise

KEYWORD_SHARE = 0.4
LEAST_CANDIDATES = 50


def search(
    collections: Sequence[str],
    query: str,
    *,
    language: str = "en",
    limit: int = 20,
    by_meaning: bool = True,
) -> list[Hit]:
    """The best hits first. Without `by_meaning`, no model is loaded."""
    query = normalise(query).strip()
    searched = list(Collection.objects.filter(name__in=collections, size__gt=0))
    if not searched or not query:
        return []
    wanted = max(2 * limit, LEAST_CANDIDATES)
    keywords = KeywordQuery(searched, query, language)
    candidates = set(keywords.candidates(2 * wanted))
    spaces = _query_in_each_space(searched, query, language) if by_meaning else {}
    for space, vector in spaces.items():
        candidates.update(get_store().nearest(space, vector, wanted))

    similarities = _similarities(spaces, candidates)
    names = {collection.pk: collection.name for collection in searched}
    entries = Entry.objects.filter(pk__in=candidates)
    hits = []
    for pk, collection, key, text, terms in entries.values_list(
        "pk", "collection_id", "key", "text", "terms"
    ):
        keyword_score = keywords.score(terms)
        # An entry that still waits for its vector is judged by its words alone.
        similarity = similarities.get(pk)
        meaning = min(keyword_score, 1) if similarity is None else similarity
        score = KEYWORD_SHARE * keyword_score + (1 - KEYWORD_SHARE) * meaning
        hits.append(Hit(names[collection], key, text, score, similarity or 0.0, keyword_score))
    return sorted(hits, key=lambda hit: (-hit.score, hit.collection, hit.key))[:limit]


def _query_in_each_space(
    collections: list[Collection], query: str, language: str
) -> dict[Space, Vectors]:
    spaces = {}
    for embedder in _embedders(collections, language):
        vector = embedder.embed([query])[0]
        for collection in collections:
            if space := catch_up(collection, embedder):
                spaces[space] = vector
    return spaces


def _embedders(collections: list[Collection], language: str) -> list[Embedder]:
    embedders = [embedder_for(language)]
    has_foreign = any(set(collection.languages) - {"en"} for collection in collections)
    if language == "en" and has_foreign and settings.VERIFACT_CROSS_LANGUAGE_SEARCH:
        embedders.append(get_models().multilingual_embedder)
    return embedders


def _similarities(spaces: dict[Space, Vectors], entry_ids: set[int]) -> dict[int, float]:
    queries = {space.pk: vector for space, vector in spaces.items()}
    rows = Vector.objects.filter(entry_id__in=entry_ids if spaces else ())
    similarities: dict[int, float] = {}
    for pk, space_id, numbers in rows.values_list("entry_id", "space_id", "numbers"):
        if space_id in queries:
            similarities[pk] = max(similarities.get(pk, -1.0), float(numbers @ queries[space_id]))
    return similarities
