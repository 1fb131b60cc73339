"""A quicker forward pass for DeBERTa-v3 classifiers, with the same results as transformers'.

It saves three costs: padding, projecting the position table on every call, and running the
last layer on tokens that the classifier never looks at.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from transformers.models.deberta_v2.modeling_deberta_v2 import build_relative_position


def is_supported(model: Any) -> bool:
    config = model.config
    return (
        config.model_type == "deberta-v2"
        and getattr(config, "share_att_key", False)
        and getattr(config, "position_buckets", 0) > 0
        and sorted(config.pos_att_type or ()) == ["c2p", "p2c"]
        and not config.position_biased_input
        and not config.type_vocab_size
        and model.deberta.encoder.conv is None
    )


class PackedDeberta:
    """Runs several token sequences laid end to end. Each attends to itself alone."""

    def __init__(self, model: Any, max_tokens: int) -> None:
        self._model = model
        self._heads = model.config.num_attention_heads
        encoder = model.deberta.encoder
        span = encoder.position_buckets
        with torch.inference_mode():
            table = encoder.get_rel_embedding()
            self._positions = [
                (
                    self._by_head(layer.attention.self.query_proj(table)),
                    self._by_head(layer.attention.self.key_proj(table)),
                )
                for layer in encoder.layer
            ]
            longest = torch.empty(max_tokens, 1, device=table.device)
            offsets = build_relative_position(
                longest, longest, span, encoder.max_relative_positions
            )
            self._buckets = (offsets[0] + span).clamp(0, 2 * span - 1)

    def __call__(self, sequences: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """The logits and the pooled vector of each sequence."""
        model = self._model
        lengths = [len(sequence) for sequence in sequences]
        tokens = torch.tensor([[token for ids in sequences for token in ids]], device=model.device)
        hidden = model.deberta.embeddings(tokens)[0]
        last = len(self._positions) - 1
        for depth in range(last + 1):
            hidden = self._layer(depth, hidden, lengths, first_only=depth == last)
        pooled = model.pooler(hidden[:, None])
        return model.classifier(pooled), pooled

    def _layer(self, depth: int, hidden: Tensor, lengths: list[int], *, first_only: bool) -> Tensor:
        layer = self._model.deberta.encoder.layer[depth]
        attention = layer.attention.self
        keys = attention.key_proj(hidden).split(lengths)
        values = attention.value_proj(hidden).split(lengths)
        if first_only:
            hidden = torch.stack([sequence[0] for sequence in hidden.split(lengths)])
        queries = attention.query_proj(hidden).split(1 if first_only else lengths)
        context = torch.cat(
            [self._attend(depth, *own) for own in zip(queries, keys, values, strict=True)]
        )
        attended = layer.attention.output(context, hidden)
        return layer.output(layer.intermediate(attended), attended)

    def _attend(self, depth: int, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        buckets = self._buckets[: len(query), : len(key)]
        low, high = int(buckets[0, -1]), int(buckets[-1, 0]) + 1
        buckets = (buckets - low).expand(self._heads, -1, -1)
        position_query, position_key = (table[:, low:high] for table in self._positions[depth])
        query, key, value = self._by_head(query), self._by_head(key), self._by_head(value)
        scores = query @ key.mT
        scores += (query @ position_key.mT).gather(2, buckets)
        scores += (position_query @ key.mT).gather(1, buckets)
        scores *= (3 * query.shape[-1]) ** -0.5
        return (scores.softmax(-1) @ value).transpose(0, 1).flatten(1)

    def _by_head(self, rows: Tensor) -> Tensor:
        return rows.unflatten(1, (self._heads, -1)).transpose(0, 1).contiguous()
