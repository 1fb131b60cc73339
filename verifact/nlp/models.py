"""The set of models that one process uses."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from verifact.nlp.embedder import Embedder
from verifact.nlp.loading import LazyModel
from verifact.nlp.nli import NliModel
from verifact.nlp.reranker import Reranker
from verifact.nlp.runtime import Runtime

DEFAULT_NAMES = {
    "VERIFACT_EMBEDDING_MODEL": "sentence-transformers/all-MiniLM-L6-v2",
    "VERIFACT_RERANKER_MODEL": "cross-encoder/ms-marco-MiniLM-L6-v2",
    "VERIFACT_NLI_MODEL": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "VERIFACT_LARGE_NLI_MODEL": "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    "VERIFACT_REFERENCE_NLI_MODEL": "cross-encoder/nli-deberta-v3-small",
    "VERIFACT_MULTILINGUAL_EMBEDDING_MODEL": (
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    ),
    "VERIFACT_MULTILINGUAL_NLI_MODEL": "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
}


class Models:
    """Handles on every model. `names` overrides DEFAULT_NAMES; nothing loads until used."""

    def __init__(
        self, names: Mapping[str, str] | None = None, runtime: Runtime | None = None
    ) -> None:
        runtime = runtime or Runtime()
        chosen = {**DEFAULT_NAMES, **(names or {})}

        def named(setting: str, runtime: Runtime = runtime) -> dict[str, Any]:
            return {"name": chosen[setting], "setting": setting, "runtime": runtime}

        self.embedder = Embedder(**named("VERIFACT_EMBEDDING_MODEL"))
        self.reranker = Reranker(**named("VERIFACT_RERANKER_MODEL"))
        self.nli = NliModel(**named("VERIFACT_NLI_MODEL"))
        self.large_nli = NliModel(**named("VERIFACT_LARGE_NLI_MODEL"))
        # The reference method is the baseline for speed, so it is never tuned.
        untuned = replace(runtime, name="torch")
        self.reference_embedder = Embedder(**named("VERIFACT_EMBEDDING_MODEL", untuned))
        self.reference_nli = NliModel(**named("VERIFACT_REFERENCE_NLI_MODEL", untuned))
        self.multilingual_embedder = Embedder(**named("VERIFACT_MULTILINGUAL_EMBEDDING_MODEL"))
        self.multilingual_nli = NliModel(**named("VERIFACT_MULTILINGUAL_NLI_MODEL"))

    def resident(self) -> list[LazyModel[Any]]:
        """The models that every English check runs, and so the ones to warm up."""
        return [self.embedder, self.reranker, self.nli]

    def everyday(self) -> list[LazyModel[Any]]:
        """The models that an English check may need. The others are fetched on first use."""
        return [*self.resident(), self.large_nli]

    def by_role(self) -> dict[str, LazyModel[Any]]:
        return dict(vars(self))
