"""How search time grows with the library, and ingest's memory with its input.

python -m benchmarks.library_scale DATA/verdicts/climate.jsonl [--postgres | --memory]

Embedding 110,000 passages would take most of the run, so each passage is made of halves of two real
ones and gets the mean of their real vectors. All are on one subject, the hard case for keywords.
"""

import argparse
import json
import os
import random
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import django
import numpy as np

from tests.support.installation import Installation
from tests.support.servers import Postgres

QUERIES = 100
REAL_PASSAGES = 1_000
TOP = 10


def spliced(passages: list[str], count: int) -> list[tuple[str, int, int]]:
    chance = random.Random(count)
    made = []
    for _ in range(count):
        first, second = chance.sample(range(len(passages)), 2)
        start, end = passages[first].split(), passages[second].split()
        made.append((" ".join(start[: len(start) // 2] + end[len(end) // 2 :]), first, second))
    return made


def fill(name: str, size: int, passages: list[str], real_vectors: Any) -> Any:
    """Returns the vectors, by key."""
    from evidence.index import service as index
    from evidence.index.models import Collection, Vector
    from evidence.index.stores import get_store
    from evidence.index.types import Item
    from evidence.runtime import get_models

    made = spliced(passages, size)
    index.add(name, (Item(str(key), text) for key, (text, _, _) in enumerate(made)))
    vectors = real_vectors[[m[1] for m in made]] + real_vectors[[m[2] for m in made]]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    collection = Collection.objects.get(name=name)
    ids = list(collection.entries.order_by("pk").values_list("pk", flat=True))
    space = collection.spaces.create(
        revision=get_models().embedder.revision,
        dimensions=vectors.shape[1],
        embedded_through=ids[-1],
    )
    rows = (Vector(space=space, entry_id=pk, numbers=v) for pk, v in zip(ids, vectors, strict=True))
    Vector.objects.bulk_create(rows, batch_size=1000)
    get_store().open_space(space)
    return vectors


def search_times(passages: list[str], claims: list[str], small: int) -> dict[str, Any]:
    from django.db import connection

    from evidence.index import service as index
    from evidence.index.models import Entry, Space
    from evidence.index.stores import get_store
    from evidence.runtime import get_models

    embedder = get_models().embedder
    real_vectors = embedder.embed(passages)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET maintenance_work_mem = '512MB'")
        fill("small", small, passages, real_vectors)
        vectors = fill("large", 10 * small, passages, real_vectors)
        cursor.execute("ANALYZE")
    times: dict[str, list[float]] = {"small": [], "large": []}
    for claim in [claims[0], *claims, *claims, *claims]:
        for name, taken in times.items():
            started = time.perf_counter()
            index.search([name], claim, limit=TOP)
            taken.append(time.perf_counter() - started)
    # Each claim's quickest of three leaves out the time that other programs took.
    typical = {
        name: statistics.median(np.reshape(taken[1:], (3, -1)).min(axis=0))
        for name, taken in times.items()
    }
    space, recalls = Space.objects.get(collection__name="large"), []
    for vector in embedder.embed(claims):
        found = Entry.objects.filter(pk__in=get_store().nearest(space, vector, 50))
        exact = set(map(str, np.argsort(-(vectors @ vector))[:TOP]))
        recalls.append(len(exact & set(found.values_list("key", flat=True))) / TOP)
    return {
        "store": connection.vendor,
        "passages": [small, 10 * small],
        "median_ms": [round(1000 * seconds, 1) for seconds in typical.values()],
        "search_ratio": round(typical["large"] / typical["small"], 2),
        "nearest_10_found": round(statistics.mean(recalls), 3),
    }


def ingest_memory(folder: Path, passages: list[str], small: int) -> dict[str, Any]:
    peaks = []
    for size in (small, 10 * small):
        desk = Installation(folder / str(size))
        lines = (json.dumps({"text": text}) + "\n" for text, _, _ in spliced(passages, size))
        (desk.home / "rows.jsonl").write_text("".join(lines), encoding="utf-8")
        _, status, usage = os.wait4(desk.start("ingest", "rows.jsonl").pid, 0)
        if status:
            raise RuntimeError(desk.log)
        peaks.append(round(usage.ru_maxrss / 1024))
    return {
        "rows": [small, 10 * small],
        "peak_rss_mb": peaks,
        "memory_ratio": round(peaks[1] / peaks[0], 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--postgres", action="store_true", help="on a throwaway Postgres")
    parser.add_argument("--memory", action="store_true", help="measure ingest's peak memory")
    parser.add_argument("--size", type=int, help="the smaller size (10,000; 1,000 with --memory)")
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.file.read_bytes().splitlines()]
    every = sorted({passage["text"] for row in rows for passage in row["evidence"]})
    passages = random.Random(0).sample(every, min(REAL_PASSAGES, len(every)))
    claims = [row["claim"] for row in random.Random(0).sample(rows, QUERIES)]
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if arguments.memory:
            figures = ingest_memory(home, passages, arguments.size or 1_000)
        else:
            url = stack.enter_context(Postgres()).url() if arguments.postgres else ""
            desk = Installation(home, DATABASE_URL=url)
            desk.run("migrate")
            os.environ.update(desk.settings)
            django.setup()
            figures = search_times(passages, claims, arguments.size or 10_000)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
