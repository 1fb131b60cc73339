"""A cross-encoder that scores how well a text answers a query."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from verifact.nlp.runtime import TunableModel

MAX_TOKENS = 256


class Scorer(Protocol):
    def score(self, query: str, texts: Sequence[str]) -> list[float]: ...


class Reranker(TunableModel[Scorer]):
    def _load_tuned(self, folder: Path, threads: int) -> Scorer:
        from verifact.nlp.tuned.bert import TunedReranker

        return TunedReranker(folder, self.revision, threads, MAX_TOKENS)

    def _load_with_torch(self, folder: Path, device: str) -> Scorer:
        from verifact.nlp.with_torch import TorchReranker

        return TorchReranker(folder, device, MAX_TOKENS)

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        """A logit for each text: about -11 when unrelated, and above 0 when it answers."""
        return self.load().score(query, texts) if texts else []
