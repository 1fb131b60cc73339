"""Remember what a model said about a text, so that no text is read twice."""

import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from verifact.nlp.embedder import Embedder
from verifact.nlp.nli import NliModel
from verifact.nlp.reranker import Reranker
from verifact.nlp.runtime import TunableModel
from verifact.nlp.text import digest

Rows = NDArray[np.float32]
Item = TypeVar("Item", str, tuple[str, str])


class Memo:
    """Model output by model revision and content. The least recently used rows are dropped."""

    def __init__(self, capacity: int = 10_000) -> None:
        self._capacity = capacity
        self._rows: OrderedDict[str, Rows] = OrderedDict()
        self._lock = threading.Lock()

    def clear(self) -> None:
        with self._lock:
            self._rows.clear()

    def embed(self, model: Embedder, texts: Sequence[str]) -> Rows:
        return self._recall(model, texts, model.embed)

    def score(self, model: Reranker, query: str, texts: Sequence[str]) -> list[float]:
        def compute(pairs: list[tuple[str, str]]) -> Rows:
            return np.array(model.score(query, [text for _, text in pairs]), np.float32)[:, None]

        return self._recall(model, [(query, text) for text in texts], compute).ravel().tolist()

    def represent(self, model: NliModel, pairs: Sequence[tuple[str, str]]) -> Rows:
        return self._recall(model, pairs, model.represent)

    def _recall(
        self, model: TunableModel[Any], items: Sequence[Item], compute: Callable[[list[Item]], Rows]
    ) -> Rows:
        if not items:
            return np.zeros((0, 0), np.float32)
        keys = [digest(model.output_key, *([i] if isinstance(i, str) else i)) for i in items]
        with self._lock:
            found = {key: row for key in keys if (row := self._get(key)) is not None}
        missing = {key: item for key, item in zip(keys, items, strict=True) if key not in found}
        if missing:
            computed = dict(zip(missing, compute(list(missing.values())), strict=True))
            with self._lock:
                self._put(computed)
            found |= computed
        return np.stack([found[key] for key in keys])

    def _get(self, key: str) -> Rows | None:
        if key in self._rows:
            self._rows.move_to_end(key)
        return self._rows.get(key)

    def _put(self, rows: dict[str, Rows]) -> None:
        # A view would keep its whole batch alive.
        self._rows.update({key: row.copy() for key, row in rows.items()})
        while len(self._rows) > self._capacity:
            self._rows.popitem(last=False)


class DiskMemo(Memo):
    """Keeps every row in a SQLite file, so that a long run resumes where it stopped."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path, timeout=60, check_same_thread=False)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")
        self._db.execute("CREATE TABLE IF NOT EXISTS output (key TEXT PRIMARY KEY, row BLOB)")

    def _get(self, key: str) -> Rows | None:
        stored = self._db.execute("SELECT row FROM output WHERE key = ?", [key]).fetchone()
        return np.frombuffer(stored[0], np.float32) if stored else None

    def _put(self, rows: dict[str, Rows]) -> None:
        with self._db:
            self._db.executemany(
                "INSERT OR REPLACE INTO output VALUES (?, ?)",
                [(key, row.tobytes()) for key, row in rows.items()],
            )
