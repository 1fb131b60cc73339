"""Natural language inference: does a premise entail or contradict a hypothesis?"""

import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifact.nlp.loading import LazyModel

LABELS = ("entailment", "contradiction", "neutral")
MAX_TOKENS = 384
_PAIRS_AT_ONCE = 12

_reading = threading.Lock()


class NliModel(LazyModel[tuple[Any, Any]]):
    def _load(self, folder: Path) -> tuple[Any, Any]:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        # Some checkpoints are stored as float16, which is over ten times slower on a CPU.
        model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
        return AutoTokenizer.from_pretrained(folder), model.to(self.device).eval()

    def predict(
        self, pairs: Sequence[tuple[str, str]], *, batch_size: int = 8
    ) -> NDArray[np.float32]:
        """Probabilities in the order of LABELS, for each (premise, hypothesis)."""
        import torch

        tokenizer, model = self.load()
        result = np.zeros((len(pairs), len(LABELS)), dtype=np.float32)
        with _reading, torch.inference_mode():
            for first in range(0, len(pairs), batch_size):
                premises, hypotheses = zip(*pairs[first : first + batch_size], strict=True)
                tokens = tokenizer(
                    list(premises),
                    list(hypotheses),
                    padding=True,
                    truncation=True,
                    max_length=MAX_TOKENS,
                    return_tensors="pt",
                ).to(self.device)
                scores = model(**tokens).logits.softmax(-1).cpu().numpy()
                result[first : first + batch_size] = scores[:, self._columns]
        return result

    def represent(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """For each pair, log-probabilities in the order of LABELS and then the pooled vector.

        A model of another architecture than DeBERTa-v3 gives the log-probabilities alone.
        """
        import torch

        tokenizer, _ = self.load()
        if self._packed is None or not pairs:
            return np.log(self.predict(pairs).clip(1e-9))
        rows = []
        with _reading, torch.inference_mode():
            for first in range(0, len(pairs), _PAIRS_AT_ONCE):
                premises, hypotheses = zip(*pairs[first : first + _PAIRS_AT_ONCE], strict=True)
                tokens = tokenizer(
                    list(premises), list(hypotheses), truncation=True, max_length=MAX_TOKENS
                )
                logits, pooled = self._packed(tokens["input_ids"])
                rows.append(torch.cat([logits.log_softmax(-1)[:, self._columns], pooled], dim=1))
        return torch.cat(rows).cpu().numpy()

    @cached_property
    def _columns(self) -> list[int]:
        """Where each of LABELS stands in the model's output: the order differs between models."""
        found = {label.lower(): int(i) for i, label in self.load()[1].config.id2label.items()}
        return [found[label] for label in LABELS]

    @cached_property
    def _packed(self) -> Any:
        from verifact.nlp.deberta import PackedDeberta, is_supported

        _, model = self.load()
        return PackedDeberta(model, MAX_TOKENS) if is_supported(model) else None
