"""Run a DeBERTa-v3 classifier."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from verifact.nlp.tuned.checkpoint import Checkpoint, Floats, UnsupportedModelError
from verifact.nlp.tuned.session import Session


class TunedDeberta:
    def __init__(self, folder: Path, revision: str, threads: int, max_tokens: int) -> None:
        self._model = model = Checkpoint(folder)
        model.require(
            model_type="deberta-v2",
            share_att_key=True,
            norm_rel_ebd="layer_norm",
            hidden_act="gelu",
            pooler_hidden_act="gelu",
            position_biased_input=None,
            type_vocab_size=None,
            conv_kernel_size=None,
        )
        if sorted(model.config["pos_att_type"]) != ["c2p", "p2c"]:
            raise UnsupportedModelError("its attention is of another kind")
        self.labels: dict[str, str] = model.config["id2label"]
        self._tokenizer = model.tokenizer(max_tokens)
        self._buckets = _buckets(model, max_tokens)
        self._session = Session(revision, partial(_write, model), threads)

    def classify(self, pairs: Sequence[tuple[str, str]]) -> tuple[Floats, Floats]:
        """Each pair runs alone, so that no result depends on what it was batched with."""
        sequences = [self._tokenizer.encode(*pair).ids for pair in pairs]
        scores, pooled = zip(*self._session.each(self._run, sequences), strict=True)
        return np.concatenate(scores), np.concatenate(pooled)

    def _run(self, tokens: list[int]) -> list[Floats]:
        length = len(tokens)
        buckets = self._buckets[:length, :length]
        low, high = buckets[0, -1], buckets[-1, 0] + 1
        heads = self._model.config["num_attention_heads"]
        by_query = np.tile(buckets - low, (heads, 1, 1))
        return self._session.run(
            ["scores", "pooled"],
            words=self._model.word_vectors(tokens),
            low=np.array([low]),
            high=np.array([high]),
            by_query=by_query,
            by_key=by_query + np.arange(length) * (high - low),
        )


def _buckets(model: Checkpoint, length: int) -> NDArray[np.int64]:
    """The position table's row for each pair of tokens: exact when near, logarithmic when far."""
    config = model.config
    span, farthest = config["position_buckets"], config["max_relative_positions"]
    farthest = farthest if farthest > 0 else config["max_position_embeddings"]
    near = span // 2
    offsets = np.arange(length)[:, None] - np.arange(length)
    growth = np.log(np.maximum(np.abs(offsets), near) / near) / np.log((farthest - 1) / near)
    far = np.sign(offsets) * (np.ceil(growth * (near - 1)) + near)
    rows = np.where(np.abs(offsets) <= near, offsets, far) + span
    return rows.clip(0, 2 * span - 1).astype(np.int64)


def _write(model: Checkpoint, path: Path) -> None:
    from verifact.nlp.tuned.deberta_graph import write_deberta

    write_deberta(model, path)
