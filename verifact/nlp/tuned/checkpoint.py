"""A model's settings and weights, read from its folder as they are needed."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

Floats = NDArray[np.float32]


class UnsupportedModelError(Exception):
    """The model is of a kind that only torch can run."""


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config: dict[str, Any] = self.settings("config.json")
        self._file = safe_open(folder / "model.safetensors", "numpy")
        # A classifier's checkpoint has the encoder's names under a prefix, and a bare one has not.
        stored = self._file.keys()
        self._names = {n.removeprefix("deberta.").removeprefix("bert."): n for n in stored}

    def settings(self, name: str) -> Any:
        path = self.folder / name
        return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}

    def require(self, **settings: Any) -> None:
        for name, wanted in settings.items():
            if (self.config.get(name) or None) != wanted:
                raise UnsupportedModelError(f"its {name} is {self.config.get(name)!r}")

    def tokenizer(self, max_tokens: int) -> Tokenizer:
        """A saved tokenizer keeps the padding and the limit that it was last used with."""
        tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(max_tokens)
        return tokenizer

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(self._names[name]), np.float32)

    def linear(self, *names: str) -> tuple[Floats, Floats]:
        """The weight, with a column for each output, and the bias of these layers side by side."""
        weight = np.concatenate([self[f"{name}.weight"] for name in names])
        return weight.T, np.concatenate([self[f"{name}.bias"] for name in names])

    def word_vectors(self, tokens: Sequence[int]) -> Floats:
        """The table is most of a model's size, so it stays on disk."""
        table = self._file.get_slice(self._names["embeddings.word_embeddings.weight"])
        return np.concatenate([table[token : token + 1] for token in tokens], dtype=np.float32)
