"""Run BERT embedders and rerankers. They stay in float32, so stored vectors suit either runtime."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from tokenizers import Encoding

from verifact.nlp.tuned.checkpoint import Checkpoint, Floats, UnsupportedModelError
from verifact.nlp.tuned.session import Session

_TOKENS_AT_ONCE = 320
"""Enough to keep a core busy. Larger batches only add padding."""


class _Encoder:
    def __init__(self, folder: Path, revision: str, threads: int) -> None:
        self._model = model = Checkpoint(folder)
        model.require(model_type="bert", hidden_act="gelu", position_embedding_type="absolute")
        self._depth: int = model.config["num_hidden_layers"]
        self._positions = model["embeddings.position_embeddings.weight"]
        self._types = model["embeddings.token_type_embeddings.weight"]
        self._session = Session(revision, partial(_write, model), threads)

    def _states(self, texts: Sequence[Encoding], layers: Sequence[int]) -> Iterator[Floats]:
        """For each text, a row for each token: the output of `layers`, side by side."""
        batches = list(_batches([len(text) for text in texts]))
        outputs = self._session.each(lambda b: self._run([texts[i] for i in b], layers), batches)
        found = {
            index: states[: len(texts[index])]
            for batch, output in zip(batches, outputs, strict=True)
            for index, states in zip(batch, output, strict=True)
        }
        return (found[index] for index in range(len(texts)))

    def _run(self, texts: Sequence[Encoding], layers: Sequence[int]) -> Floats:
        lengths = np.array([len(text) for text in texts], np.int32)
        inputs = np.zeros((len(texts), lengths.max(), self._types.shape[1]), np.float32)
        for row, text in zip(inputs, texts, strict=True):
            places = self._types[text.type_ids] + self._positions[: len(text)]
            row[: len(text)] = self._model.word_vectors(text.ids) + places
        names = [f"layer{layer % (self._depth + 1)}" for layer in layers]
        return np.concatenate(self._session.run(names, inputs=inputs, lengths=lengths), axis=-1)


class TunedEmbedder(_Encoder):
    def __init__(self, folder: Path, revision: str, threads: int) -> None:
        super().__init__(folder, revision, threads)
        settings = self._model.settings
        steps = [step["type"].rpartition(".")[2] for step in settings("modules.json")]
        pooling = {name for name, on in settings("1_Pooling/config.json").items() if on is True}
        if (
            steps not in (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])
            or pooling - {"include_prompt"} != {"pooling_mode_mean_tokens"}
            or settings("config_sentence_transformers.json").get("default_prompt_name")
            or settings("sentence_bert_config.json").get("do_lower_case")
        ):
            raise UnsupportedModelError("it does more than average its tokens")
        longest = settings("sentence_bert_config.json")["max_seq_length"]
        self._longest = longest
        self._tokenizers = {longest: self._model.tokenizer(longest)}

    def embed(self, texts: Sequence[str]) -> Floats:
        stripped = [text.strip() for text in texts]
        means = [
            states.mean(0)
            # In parts, so that the tokens of a whole book are never held at once.
            for first in range(0, len(texts), 256)
            for states in self.token_states(stripped[first : first + 256], [-1], self._longest)
        ]
        return np.stack(means) / np.linalg.norm(means, axis=1, keepdims=True)

    def token_states(
        self, texts: Sequence[str], layers: Sequence[int], max_tokens: int
    ) -> list[Floats]:
        if max_tokens not in self._tokenizers:
            self._tokenizers[max_tokens] = self._model.tokenizer(max_tokens)
        return list(self._states(list(map(self._tokenizers[max_tokens].encode, texts)), layers))


class TunedReranker(_Encoder):
    def __init__(self, folder: Path, revision: str, threads: int, max_tokens: int) -> None:
        super().__init__(folder, revision, threads)
        self._tokenizer = self._model.tokenizer(max_tokens)
        self._head = self._model.linear("pooler.dense"), self._model.linear("classifier")

    def score(self, query: str, texts: Sequence[str]) -> list[float]:
        pairs = [self._tokenizer.encode(query.strip(), text.strip()) for text in texts]
        firsts = np.stack([states[0] for states in self._states(pairs, [-1])])
        (pooling, shift), (weight, bias) = self._head
        return [float(logit) for (logit,) in np.tanh(firsts @ pooling + shift) @ weight + bias]


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """The places of texts of about one length."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batch and (len(batch) + 1) * lengths[batch[0]] > _TOKENS_AT_ONCE:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def _write(model: Checkpoint, path: Path) -> None:
    from verifact.nlp.tuned.graph import Graph

    graph = Graph(path, model)
    op, heads = graph.op, model.config["num_attention_heads"]
    lengths = graph.input("lengths", np.int32)
    states = [graph.norm(graph.input("inputs", np.float32), "embeddings.LayerNorm")]
    for number in range(model.config["num_hidden_layers"]):
        layer, rows = f"encoder.layer.{number}", states[-1]
        parts = (f"{layer}.attention.self.{name}" for name in ("query", "key", "value"))
        heard = op("Attention", rows, *model.linear(*parts), lengths, num_heads=heads)
        rows = op("Add", graph.dense(heard, f"{layer}.attention.output.dense"), rows)
        rows = graph.norm(rows, f"{layer}.attention.output.LayerNorm")
        weight, bias = model.linear(f"{layer}.intermediate.dense")
        wide = op("BiasGelu", op("MatMul", rows, weight), bias)
        rows = op("Add", graph.dense(wide, f"{layer}.output.dense"), rows)
        states.append(graph.norm(rows, f"{layer}.output.LayerNorm"))
    graph.save({f"layer{number}": rows for number, rows in enumerate(states)})
