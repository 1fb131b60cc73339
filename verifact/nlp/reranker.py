"""A cross-encoder that scores how well a text answers a query."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from verifact.nlp.loading import LazyModel

MAX_TOKENS = 256

_scoring = threading.Lock()


class Reranker(LazyModel[Any]):
    def _load(self, folder: Path) -> Any:
        from sentence_transformers import CrossEncoder

        return CrossEncoder(
            str(folder), device=self.device, max_length=MAX_TOKENS, local_files_only=True
        )

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """A logit for each text: about -11 when unrelated, and above 0 when it answers."""
        if not texts:
            return []
        model = self.load()
        with _scoring:
            logits = model.predict(
                [(query, text) for text in texts],
                activation_fn=lambda logit: logit,
                show_progress_bar=False,
            )
        return [float(logit) for logit in logits]
