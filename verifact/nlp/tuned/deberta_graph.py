"""A DeBERTa-v3 classifier as a graph in int8.

It also saves three costs that change no result: padding, projecting the position table on every
call, and running the last layer on tokens that the classifier never looks at.
"""

from pathlib import Path

import numpy as np

from verifact.nlp.tuned.checkpoint import Checkpoint, Floats
from verifact.nlp.tuned.graph import Graph
from verifact.nlp.tuned.int8 import Int8Rows

_BLOCK, _WIDE_BLOCK = 32, 128
"""Channels mixed before rounding. The feed-forward layer's wide side has the worst outliers."""


def write_deberta(model: Checkpoint, path: Path) -> None:
    graph = Graph(path, model)
    rows = graph.norm(graph.input("words", np.float32), "embeddings.LayerNorm")
    for name in ("low", "high", "by_query", "by_key"):
        graph.input(name, np.int64)
    depth = model.config["num_hidden_layers"]
    for number in range(depth):
        rows = _layer(graph, model, rows, f"encoder.layer.{number}", is_last=number == depth - 1)
    pooled = graph.op("Gelu", graph.dense(rows, "pooler.dense"))
    scores = graph.op("LogSoftmax", graph.dense(pooled, "classifier"))
    graph.save({"scores": scores, "pooled": pooled})


def _layer(graph: Graph, model: Checkpoint, rows: str, layer: str, *, is_last: bool) -> str:
    def add_to(residual: str, inputs: str, block: int, part: str) -> str:
        weight, bias = model.linear(f"{layer}.{part}.dense")
        change = graph.op("Add", Int8Rows(graph, inputs, block).times(weight), bias)
        return graph.norm(graph.op("Add", change, residual), f"{layer}.{part}.LayerNorm")

    heard = _attention(graph, model, rows, f"{layer}.attention.self", first_only=is_last)
    rows = graph.op("Slice", rows, [0], [1], [0]) if is_last else rows
    rows = add_to(rows, heard, 1, "attention.output")
    weight, bias = model.linear(f"{layer}.intermediate.dense")
    wide = graph.op("BiasGelu", Int8Rows(graph, rows, _BLOCK).times(weight), bias)
    return add_to(rows, wide, _WIDE_BLOCK, "output")


def _attention(graph: Graph, model: Checkpoint, rows: str, part: str, *, first_only: bool) -> str:
    op, heads = graph.op, model.config["num_attention_heads"]
    size = model.config["hidden_size"] // heads
    query, key, value = (model.linear(f"{part}.{name}_proj") for name in ("query", "key", "value"))
    query = (query[0] * (3 * size) ** -0.5, query[1] * (3 * size) ** -0.5)
    rounded, table = Int8Rows(graph, rows, _BLOCK), _positions(model)

    def of_tokens(weight: Floats, bias: Floats) -> str:
        by_head = op("Reshape", op("Add", rounded.times(weight), bias), [-1, heads, size])
        return op("Transpose", by_head, perm=[1, 0, 2])

    def of_positions(weight: Floats, bias: Floats) -> str:
        by_head = (table @ weight + bias).reshape(-1, heads, size).transpose(1, 2, 0)
        return op("Slice", by_head, "low", "high", [2])

    def flat(by_head: str) -> str:
        return op("Reshape", by_head, [heads, -1])

    queries, keys, by_query, by_key = of_tokens(*query), of_tokens(*key), "by_query", "by_key"
    if first_only:
        queries, by_query, by_key = (
            op("Slice", each, [0], [1], [1]) for each in (queries, by_query, by_key)
        )
    scores = op("MatMul", queries, op("Transpose", keys, perm=[0, 2, 1]))
    to_positions = op("GatherElements", op("MatMul", queries, of_positions(*key)), by_query, axis=2)
    from_positions = op(
        "GatherElements", flat(op("MatMul", keys, of_positions(*query))), flat(by_key), axis=1
    )
    from_positions = op("Reshape", from_positions, op("Shape", scores))
    shares = op("Softmax", op("Add", op("Add", scores, to_positions), from_positions))
    heard = op("Transpose", op("MatMul", shares, of_tokens(*value)), perm=[1, 0, 2])
    return op("Reshape", heard, [-1, heads * size])


def _positions(model: Checkpoint) -> Floats:
    table = model["encoder.rel_embeddings.weight"]
    spread = np.sqrt(table.var(1, keepdims=True) + model.config["layer_norm_eps"])
    standard = (table - table.mean(1, keepdims=True)) / spread
    return standard * model["encoder.LayerNorm.weight"] + model["encoder.LayerNorm.bias"]
