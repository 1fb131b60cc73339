"""The graph reasoner: a small neural network that passes messages over the evidence graph.

Passages exchange messages through the entities that they mention and the voices that they
belong to. Voices then report to the claim along supports, refutes and discusses edges.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from claims.reasoner.exhibits import SIDES, Exhibit, Record
from claims.reasoner.features import joint_features, log_odds
from evidence.stance.heads import Array
from verifact.nlp.entities import merge_names

MAX_ENTITIES = 8
_JOINT_WIDTH = 6


def encode(record: Record, cue_names: tuple[str, ...]) -> dict[str, Array]:
    """The graph as arrays: a row for each passage, and its edges as matrices."""
    exhibits = record.distinct()
    voices = sorted({exhibit.voice for exhibit in exhibits})
    merged = merge_names(record.claim_names.union(*(exhibit.names for exhibit in exhibits)))
    entities = sorted({merged[name] for name in record.claim_names})[:MAX_ENTITIES]
    named = [{merged[name] for name in exhibit.names} for exhibit in exhibits]
    mentions = np.array([[entity in own for own in named] for entity in entities], float)
    joint = list(joint_features(record).values())
    return {
        "passages": np.array([_passage(exhibit, cue_names) for exhibit in exhibits]),
        "stances": np.array([exhibit.probabilities for exhibit in exhibits]),
        "voices": np.array([[e.voice == voice for e in exhibits] for voice in voices], float),
        "mentions": mentions.reshape(len(entities), len(exhibits))
        if entities
        else np.zeros((1, len(exhibits))),
        "claim": np.array(joint or [0.0] * _JOINT_WIDTH),
    }


def forward(xp: Any, parameters: Mapping[str, Any], graph: Mapping[str, Any]) -> Any:
    """The four logits. `xp` is numpy when deciding, and torch, with a batch axis, when training."""

    def layer(name: str, *inputs: Any) -> Any:
        return (
            xp.concatenate(inputs, -1) @ parameters[f"{name}.weight"] + parameters[f"{name}.bias"]
        )

    def gather(edges: Any, states: Any) -> Any:
        # A maximum, so that saying a thing twice adds nothing.
        return xp.amax(edges[..., None] * states[..., None, :, :], -2)

    voices, mentions = graph["voices"], graph["mentions"]
    first = layer("embed", graph["passages"]).clip(min=0)
    from_voice = voices.mT @ gather(voices, first)
    from_entities = gather(mentions.mT, gather(mentions, first))
    second = first + layer("update", first, from_voice, from_entities).clip(min=0)
    reports = [gather(voices, graph["stances"][..., [edge]] * second) for edge in range(3)]
    heard = xp.amax(voices, -1).sum(-1)[..., None]
    pooled = [xp.amax(report, -2) for report in reports]
    pooled += [report.sum(-2) / heard for report in reports]
    pooled += [xp.log1p(report.sum(-2)) for report in reports[: len(SIDES)]]
    return layer("decide", *pooled, graph["claim"])


@dataclass(frozen=True)
class GraphModel:
    names: tuple[str, ...]
    parameters: Mapping[str, Array]

    def logits(self, record: Record) -> Array:
        return np.asarray(forward(np, self.parameters, encode(record, self.names)))


def _passage(exhibit: Exhibit, cue_names: tuple[str, ...]) -> list[float]:
    return [
        *exhibit.probabilities,
        *(log_odds(exhibit.strength(side)) / 3 for side in SIDES),
        *exhibit.nli[: len(SIDES)],
        exhibit.relevance,
        exhibit.coverage,
        *(exhibit.cues.get(name, 0.0) for name in cue_names),
    ]
