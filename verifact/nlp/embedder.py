"""Sentence embeddings."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifact.nlp.loading import LazyModel

Vectors = NDArray[np.float32]

# A fast tokenizer may not be used from two threads at once.
_encoding = threading.Lock()


class Embedder(LazyModel[Any]):
    def _load(self, folder: Path) -> Any:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(str(folder), device=self.device, local_files_only=True)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit-length row for each text, so that a dot product is a cosine."""
        if not texts:
            return np.zeros((0, 0), dtype=np.float32)
        model = self.load()
        with _encoding:
            vectors = model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)
