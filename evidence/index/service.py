"""What the rest of the product uses of the index."""

from evidence.index.embedding import Progress, drop_outdated_vectors, embed_pending
from evidence.index.entries import add, count, refresh_terms, remove
from evidence.index.models import Collection
from evidence.index.search import search

__all__ = ["add", "collections", "count", "embed_pending", "rebuild", "remove", "search"]


def collections() -> list[str]:
    return list(Collection.objects.order_by("name").values_list("name", flat=True))


def rebuild(collection: str, progress: Progress | None = None) -> None:
    """Bring terms and vectors up to date with today's models. Search works meanwhile."""
    refresh_terms(collection)
    embed_pending(collection, progress)
    drop_outdated_vectors(collection)
