"""Sentence embeddings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from verifact.nlp.runtime import TunableModel

Vectors = NDArray[np.float32]


class Encoder(Protocol):
    def embed(self, texts: Sequence[str]) -> Vectors: ...

    def token_states(
        self, texts: Sequence[str], layers: Sequence[int], max_tokens: int
    ) -> list[Vectors]: ...


class Embedder(TunableModel[Encoder]):
    def _load_tuned(self, folder: Path, threads: int) -> Encoder:
        from verifact.nlp.tuned.bert import TunedEmbedder

        return TunedEmbedder(folder, self.revision, threads)

    def _load_with_torch(self, folder: Path, device: str) -> Encoder:
        from verifact.nlp.with_torch import TorchEmbedder

        return TorchEmbedder(folder, device)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit-length row for each text, so that a dot product is a cosine."""
        return self.load().embed(texts) if texts else np.zeros((0, 0), dtype=np.float32)

    def token_states(
        self, texts: Sequence[str], *, layers: Sequence[int], max_tokens: int
    ) -> list[Vectors]:
        """For each text, a row for each token: the output of `layers`, side by side."""
        return self.load().token_states(texts, layers, max_tokens)
