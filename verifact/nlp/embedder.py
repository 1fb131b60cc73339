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

    def token_states(
        self, texts: Sequence[str], *, layers: Sequence[int], max_tokens: int
    ) -> list[Vectors]:
        """For each text, a row for each token: the output of `layers`, side by side."""
        import torch

        model = self.load()
        states: dict[int, Vectors] = {}
        by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        for first in range(0, len(texts), 32):
            chosen = by_length[first : first + 32]
            with _encoding:
                tokens = model.tokenizer(
                    [texts[index] for index in chosen],
                    padding=True,
                    truncation=True,
                    max_length=max_tokens,
                    return_tensors="pt",
                ).to(model.device)
            with torch.inference_mode():
                hidden = model[0].auto_model(**tokens, output_hidden_states=True).hidden_states
            joined = torch.cat([hidden[layer] for layer in layers], dim=-1).float().cpu()
            for index, row, mask in zip(
                chosen, joined, tokens["attention_mask"].cpu(), strict=True
            ):
                states[index] = row[mask.bool()].numpy()
        return [states[index] for index in range(len(texts))]
