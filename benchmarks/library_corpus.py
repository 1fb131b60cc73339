"""A large library, cheaply: real text throughout, and real vectors for a part of it.

The other vectors are estimates. Each is what a ridge regression from words to real vectors
predicts, plus noise shaped like its errors, so that they are as scattered as real ones.
"""

import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from sources.types import Document
from verifact.nlp.embedder import Vectors

LINES_IN_A_DOCUMENT = 25
SHORTEST_LINE = 30
ENGLISH_FOLDERS = ("verdicts", "training", "detection", "matching", "pages")


def claims(data: Path, count: int) -> list[str]:
    """A seeded sample of the labelled claims. The documents hold their evidence."""
    return random.Random(0).sample(sorted(_labelled_claims(data)), count)


def documents(data: Path) -> list[Document]:
    """Every distinct line of English, with its neighbours, in a seeded order."""
    rows = (row for folder in ENGLISH_FOLDERS for row in _rows(data / folder))
    lines = dict.fromkeys(line for row in rows for line in _lines(row))
    asked = _labelled_claims(data)
    kept = [line for line in lines if len(line) >= SHORTEST_LINE and line not in asked]
    made = [
        Document("\n\n".join(kept[first : first + LINES_IN_A_DOCUMENT]))
        for first in range(0, len(kept), LINES_IN_A_DOCUMENT)
    ]
    random.Random(0).shuffle(made)
    return made


def estimated_vectors(texts: list[str], real: dict[str, Vectors]) -> Vectors:
    """A vector for each text: the real one where there is one."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import Ridge

    known, targets = list(real), np.stack(list(real.values()))
    fitted, held_out = slice(len(known) // 5, None), slice(len(known) // 5)
    wording = TfidfVectorizer(dtype=np.float32).fit(known[fitted])
    ridge = Ridge(tol=0.01).fit(wording.transform(known[fitted]), targets[fitted])
    errors = targets[held_out] - ridge.predict(wording.transform(known[held_out]))
    # Drawn with the errors' covariance. Reusing the errors themselves would make false neighbours.
    vectors = ridge.predict(wording.transform(texts)) + np.random.default_rng(
        0
    ).multivariate_normal(errors.mean(axis=0), np.cov(errors.T), len(texts))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    pairs = zip(texts, vectors.astype(np.float32), strict=True)
    return np.stack([real.get(text, estimate) for text, estimate in pairs])


def _labelled_claims(data: Path) -> set[str]:
    return {row["claim"] for row in _rows(data / "verdicts")}


def _rows(folder: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(folder.glob("*.jsonl")):
        yield from map(json.loads, path.read_bytes().splitlines())


def _lines(row: dict[str, Any]) -> Iterator[str]:
    for name in ("title", "claim", "text"):
        yield from (row.get(name) or "").splitlines()
    for passage in row.get("evidence", ()):
        yield from _lines(passage)
