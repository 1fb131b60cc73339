"""Natural language inference: does a premise entail or contradict a hypothesis?"""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from verifact.nlp.runtime import TunableModel

LABELS = ("entailment", "contradiction", "neutral")
MAX_TOKENS = 384

Rows = NDArray[np.float32]


class Classifier(Protocol):
    labels: dict[str, str]

    def classify(self, pairs: Sequence[tuple[str, str]]) -> tuple[Rows, Rows]:
        """The log-probabilities and the pooled vector of each pair."""


class NliModel(TunableModel[Classifier]):
    def _load_tuned(self, folder: Path, threads: int) -> Classifier:
        from verifact.nlp.tuned.deberta import TunedDeberta

        return TunedDeberta(folder, self.revision, threads, MAX_TOKENS)

    def _load_with_torch(self, folder: Path, device: str) -> Classifier:
        from verifact.nlp.with_torch import TorchClassifier

        return TorchClassifier(folder, device, MAX_TOKENS)

    @property
    def output_key(self) -> str:
        return f"{self.revision} int8" if self.is_tuned else self.revision

    def predict(self, pairs: Sequence[tuple[str, str]]) -> Rows:
        """Probabilities in the order of LABELS, for each (premise, hypothesis)."""
        return np.exp(self.represent(pairs)[:, : len(LABELS)])

    def represent(self, pairs: Sequence[tuple[str, str]]) -> Rows:
        """For each pair, log-probabilities in the order of LABELS and then the pooled vector.

        A model of another architecture than DeBERTa gives the log-probabilities alone.
        """
        if not pairs:
            return np.zeros((0, len(LABELS)), np.float32)
        scores, pooled = self.load().classify(pairs)
        return np.concatenate([scores[:, self._columns], pooled], axis=1)

    @cached_property
    def _columns(self) -> list[int]:
        """Where each of LABELS stands in the model's output: the order differs between models."""
        found = {label.lower(): int(i) for i, label in self.load().labels.items()}
        return [found[label] for label in LABELS]
