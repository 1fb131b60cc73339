"""The models as their makers run them: float32 torch, on any device."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers.utils import logging as transformers_logging

Floats = NDArray[np.float32]

_PAIRS_AT_ONCE = 8
_TEXTS_AT_ONCE = 32

# A fast tokenizer may not be used from two threads at once.
_encoding, _reading, _scoring = threading.Lock(), threading.Lock(), threading.Lock()


def quieten() -> None:
    transformers_logging.disable_progress_bar()
    transformers_logging.set_verbosity_error()


class TorchClassifier:
    def __init__(self, folder: Path, device: str, max_tokens: int) -> None:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        # Some checkpoints are stored as float16, which is over ten times slower on a CPU.
        model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
        self._model = model.to(device).eval()
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._max_tokens = max_tokens
        self.labels: dict[str, str] = {str(i): name for i, name in model.config.id2label.items()}

    def classify(self, pairs: Sequence[tuple[str, str]]) -> tuple[Floats, Floats]:
        order = np.argsort([len(premise) + len(hypothesis) for premise, hypothesis in pairs])
        batches = [
            self._run([pairs[index] for index in order[first : first + _PAIRS_AT_ONCE]])
            for first in range(0, len(pairs), _PAIRS_AT_ONCE)
        ]
        scores, pooled = (
            np.concatenate(each)[order.argsort()] for each in zip(*batches, strict=True)
        )
        return scores, pooled

    def _run(self, pairs: Sequence[tuple[str, str]]) -> tuple[Floats, Floats]:
        model = self._model
        premises, hypotheses = map(list, zip(*pairs, strict=True))
        with _reading, torch.inference_mode():
            tokens = _tokens(self._tokenizer, self._max_tokens, premises, hypotheses).to(
                model.device
            )
            if model.config.model_type == "deberta-v2":
                pooled = model.pooler(model.deberta(**tokens)[0])
                logits = model.classifier(pooled)
            else:
                logits, pooled = model(**tokens).logits, torch.zeros(len(pairs), 0)
            return logits.log_softmax(-1).cpu().numpy(), pooled.cpu().numpy()


class TorchEmbedder:
    def __init__(self, folder: Path, device: str) -> None:
        from sentence_transformers import SentenceTransformer

        self._model = SentenceTransformer(str(folder), device=device, local_files_only=True)

    def embed(self, texts: Sequence[str]) -> Floats:
        with _encoding:
            rows = self._model.encode(
                list(texts), normalize_embeddings=True, show_progress_bar=False
            )
        return np.asarray(rows, dtype=np.float32)

    def token_states(
        self, texts: Sequence[str], layers: Sequence[int], max_tokens: int
    ) -> list[Floats]:
        model: Any = self._model
        states: dict[int, Floats] = {}
        by_length = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            chosen = by_length[first : first + _TEXTS_AT_ONCE]
            with _encoding:
                tokens = _tokens(model.tokenizer, max_tokens, [texts[index] for index in chosen])
            with torch.inference_mode():
                output = model[0].auto_model(**tokens.to(model.device), output_hidden_states=True)
            joined = torch.cat([output.hidden_states[n] for n in layers], dim=-1).float().cpu()
            masks = tokens["attention_mask"].cpu().bool()
            for index, row, mask in zip(chosen, joined, masks, strict=True):
                states[index] = row[mask].numpy()
        return [states[index] for index in range(len(texts))]


class TorchReranker:
    def __init__(self, folder: Path, device: str, max_tokens: int) -> None:
        from sentence_transformers import CrossEncoder

        self._model = CrossEncoder(
            str(folder), device=device, max_length=max_tokens, local_files_only=True
        )

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        with _scoring:
            logits = self._model.predict(
                [(query, text) for text in texts],
                activation_fn=lambda logit: logit,
                show_progress_bar=False,
            )
        return [float(logit) for logit in logits]


def _tokens(tokenizer: Any, max_tokens: int, *texts: list[str]) -> Any:
    return tokenizer(
        *texts, padding=True, truncation=True, max_length=max_tokens, return_tensors="pt"
    )
