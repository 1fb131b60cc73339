"""How the time of a library search grows with the library, and what the search misses.

    python -m benchmarks.library_scale DATA [--postgres] [--cache FOLDER]

Two databases, one ten times the size of the other, are searched in turn by an editor, who sees both
the public and the desk's documents. The smaller has real vectors; `library_corpus` makes the rest.
"""

import argparse
import json
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import django
import numpy as np
from django.core.management import call_command
from django.db import connection, connections

from benchmarks import library_corpus as corpus
from sources.types import Document
from tests.support.installation import Installation
from tests.support.servers import Postgres
from verifact.nlp.embedder import Vectors
from verifact.nlp.memo import DiskMemo

ROUNDS = 3
DOCUMENTS_AT_ONCE = 4
ONE_PRIVATE_IN = 5


class Library:
    """One database. Django talks to it while it is `in_use`."""

    def __init__(self, database: str, size: int) -> None:
        self.size = size
        self._connection = connection.copy()
        self._connection.settings_dict["NAME"] = database

    @contextmanager
    def in_use(self) -> Iterator[None]:
        usual, connections["default"] = connections["default"], self._connection
        try:
            yield
        finally:
            connections["default"] = usual


def ingest(documents: list[Document], size: int) -> list[str]:
    """As `verifact ingest` does, until there are enough passages. Returns their texts."""
    from accounts.models import OPERATOR, Visibility
    from evidence.index.models import Entry
    from evidence.library.files import Found
    from evidence.library.ingest import Ingestion

    call_command("migrate", verbosity=0)
    public, desk = Ingestion(OPERATOR, Visibility.PUBLIC), Ingestion(OPERATOR, Visibility.DESK)
    for number, first in enumerate(range(0, len(documents), DOCUMENTS_AT_ONCE)):
        found = map(Found, documents[first : first + DOCUMENTS_AT_ONCE])
        (public if number % ONE_PRIVATE_IN else desk).add_found(f"part {number}", found)
        if public.tally.passages + desk.tally.passages >= size:
            return list(Entry.objects.order_by("pk").values_list("text", flat=True))
    raise SystemExit(f"The data has too little text for {size:,} passages.")


def store_vectors(vectors: Vectors) -> None:
    """Postgres builds each index once, at the end, which is several times quicker."""
    from evidence.index.models import Collection, Entry, Vector
    from evidence.index.stores import get_store
    from evidence.runtime import get_models

    ids = list(Entry.objects.order_by("pk").values_list("pk", flat=True))
    by_id = dict(zip(ids, vectors, strict=True))
    is_postgres = connection.vendor == "postgresql"
    if is_postgres:
        connection.cursor().execute("SET maintenance_work_mem = '1GB'")
    for collection in Collection.objects.filter(size__gt=0):
        space = collection.spaces.create(
            # The process tells spaces apart by id, so the two databases must not share one.
            pk=len(ids) + collection.pk,
            revision=get_models().embedder.revision,
            dimensions=vectors.shape[1],
            embedded_through=ids[-1],
        )
        own = collection.entries.order_by("pk").values_list("pk", flat=True)
        rows = (Vector(space=space, entry_id=pk, numbers=by_id[pk]) for pk in own)
        Vector.objects.bulk_create(rows, batch_size=1000)
        get_store().open_space(space)
    if is_postgres:
        connection.cursor().execute("VACUUM ANALYZE")


def fill(small: Library, large: Library, data: Path, cache: Path) -> None:
    from evidence.runtime import get_models

    documents = corpus.documents(data)
    with small.in_use():
        texts = ingest(documents, small.size)
        real = DiskMemo(cache / "vectors.sqlite3").embed(get_models().embedder, texts)
        store_vectors(real)
    with large.in_use():
        known = dict(zip(texts, real, strict=True))
        store_vectors(corpus.estimated_vectors(ingest(documents, large.size), known))


def search(claim: str) -> list[tuple[int, Any]]:
    from accounts.models import OPERATOR
    from claims.finders.library import PASSAGES
    from evidence.library.search import search_library

    hits = search_library(actor=OPERATOR, query=claim, limit=PASSAGES)
    return [(hit.document.pk, hit.span) for hit in hits]


def milliseconds(libraries: list[Library], claims: list[str]) -> dict[str, Any]:
    """A claim's quickest round counts, which leaves out warming up and other programs."""
    taken = np.zeros((ROUNDS, len(claims), len(libraries)))
    for turn, claim, library in np.ndindex(taken.shape):
        with libraries[library].in_use():
            started = time.perf_counter()
            search(claims[claim])
            taken[turn, claim, library] = 1000 * (time.perf_counter() - started)
    median, slow = np.percentile(taken.min(axis=0), [50, 95], axis=0)
    return {
        "median_ms": median.round(1).tolist(),
        "p95_ms": slow.round(1).tolist(),
        "ratio": round(median[1] / median[0], 2),
    }


def exact_answers(claims: dict[str, Vectors]) -> dict[str, set[tuple[int, Any]]]:
    """The passages that come first for each claim when every one is scored."""
    from claims.finders.library import PASSAGES
    from evidence.index.keywords import KeywordQuery
    from evidence.index.models import Collection, Entry
    from evidence.index.search import KEYWORD_SHARE
    from evidence.library.search import LEAST_SCORE
    from evidence.library.shelving import locate

    stored = Entry.objects.values_list("key", "terms", "vectors__numbers")
    keys, terms, numbers = zip(*stored, strict=True)
    vectors, holders = np.stack(numbers), defaultdict(list)
    for row, each in enumerate(terms):
        for term in each.split():
            holders[term].append(row)
    answers = {}
    for claim, vector in claims.items():
        keywords = KeywordQuery(list(Collection.objects.filter(size__gt=0)), claim, "en")
        scores = (1 - KEYWORD_SHARE) * (vectors @ vector)
        for row in {row for term in keywords.terms for row in holders[term]}:
            scores[row] += KEYWORD_SHARE * keywords.score(terms[row])
        best = np.argsort(-scores)[:PASSAGES]
        answers[claim] = {locate(keys[row]) for row in best if scores[row] >= LEAST_SCORE}
    return answers


def recall(answers: dict[str, set[tuple[int, Any]]]) -> float:
    found = sum(len(best.intersection(search(claim))) for claim, best in answers.items())
    return round(found / sum(map(len, answers.values())), 3)


def measure(libraries: list[Library], claims: list[str]) -> dict[str, Any]:
    from evidence.index.models import Entry
    from evidence.runtime import get_models

    embedder = get_models().embedder
    vectors = dict(zip(claims, embedder.embed(claims), strict=True))
    figures: dict[str, Any] = {"store": connection.vendor, "passages": [], "recall": []}
    figures["with_embedding"] = milliseconds(libraries, claims)
    with patch.object(embedder, "embed", lambda texts: np.stack([vectors[t] for t in texts])):
        figures["without_embedding"] = milliseconds(libraries, claims)
        for library in libraries:
            with library.in_use():
                figures["passages"].append(Entry.objects.count())
                figures["recall"].append(recall(exact_answers(vectors)))
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled data")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway Postgres")
    parser.add_argument("--size", type=int, default=10_000, help="of the smaller library")
    parser.add_argument("--claims", type=int, default=100)
    parser.add_argument("--cache", type=Path, help="keep the real vectors here, for a second run")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(Postgres()) if arguments.postgres else None
        os.environ.update(Installation(home, DATABASE_URL=server.url() if server else "").settings)
        django.setup()
        small, large = (
            Library(server.new_database() if server else str(home / f"{size}.sqlite3"), size)
            for size in (arguments.size, 10 * arguments.size)
        )
        fill(small, large, arguments.data, arguments.cache or home)
        print(json.dumps(measure([small, large], corpus.claims(arguments.data, arguments.claims))))


if __name__ == "__main__":
    main()
