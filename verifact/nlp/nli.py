"""Natural language inference: does a premise entail or contradict a hypothesis?"""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verifact.nlp.loading import LazyModel

LABELS = ("entailment", "contradiction", "neutral")
MAX_TOKENS = 384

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
        columns = {label.lower(): int(i) for i, label in model.config.id2label.items()}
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
                result[first : first + batch_size] = scores[:, [columns[n] for n in LABELS]]
        return result
