"""Linear heads that correct an NLI model's output for real evidence."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from verifact.nlp.nli import LABELS

Array = NDArray[np.float64]

_MOST_WITHOUT_MODEL = 0.55


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


@dataclass(frozen=True)
class Head:
    """Scores the three stances from a model's output and from some named measurements."""

    revision: str
    """Of the model that it was fitted on. It means nothing on any other."""
    names: tuple[str, ...]
    weight: Array
    bias: Array

    def probabilities(self, output: NDArray[np.float32], named: Mapping[str, float]) -> Array:
        inputs = np.concatenate([output, [named.get(name, 0.0) for name in self.names]])
        sides = softmax(inputs @ self.weight + self.bias)[:-1]
        # A head may not make a side out of shared words where the model sees nothing of it.
        sides = np.minimum(sides, _MOST_WITHOUT_MODEL + np.exp(output[: len(sides)] / 2))
        return np.append(sides, 1 - sides.sum())


def untrained(output: NDArray[np.float32], relevance: float) -> Array:
    """For a model without a head. Off its subject, an NLI model sees contradiction everywhere."""
    sides = np.exp(output[: len(LABELS) - 1]) * np.clip((relevance - 0.25) / 0.5, 0.0, 0.97)
    return np.append(sides, 1 - sides.sum())
