"""Fit the two kinds of reasoner, and calibrate them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from claims.reasoner.exhibits import Record
from claims.reasoner.features import FeatureModel, summarise
from claims.reasoner.network import GraphModel, encode, forward
from claims.reasoner.weighing import UNVERIFIED
from claims.training.examples import Example
from claims.training.heads import row_weights
from claims.training.regression import fit_softmax
from claims.types import Label
from evidence.cues import FEATURE_NAMES
from evidence.stance.heads import Array

Case = tuple[Example, Record]

BALANCE = 0.6
UNDECIDED_WEIGHT = 0.7
"""Swaps and sets made to be insufficient give training more undecided claims than use does."""
PENALTY = 0.015
_WIDTH, _STEPS, _BATCH = 12, 400, 128


def fit_feature_model(cases: Sequence[Case]) -> FeatureModel:
    summaries = [summarise(record) for _, record in cases]
    inputs = np.array([list(summary.values()) for summary in summaries])
    weight, bias = fit_softmax(inputs, *_targets(cases), PENALTY * (inputs.var(0) + 1e-6))
    return FeatureModel(tuple(summaries[0]), {"weight": weight, "bias": bias})


def fit_graph_model(cases: Sequence[Case]) -> GraphModel:
    import torch

    graphs = [encode(record, FEATURE_NAMES) for _, record in cases]
    stacked = {key: torch.tensor(_padded([graph[key] for graph in graphs])) for key in graphs[0]}
    targets, weights = (torch.tensor(array, dtype=torch.float32) for array in _targets(cases))
    chance = torch.Generator().manual_seed(0)
    parameters = _initial(stacked["passages"].shape[-1], stacked["claim"].shape[-1], chance)
    optimiser = torch.optim.Adam(parameters.values(), lr=0.02, weight_decay=0.004)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, _STEPS)
    for _ in range(_STEPS):
        rows = torch.multinomial(weights, _BATCH, replacement=True, generator=chance)
        logits = forward(torch, parameters, {key: array[rows] for key, array in stacked.items()})
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(logits, targets[rows]).backward()
        optimiser.step()
        schedule.step()
    fitted = {name: value.detach().double().numpy() for name, value in parameters.items()}
    return GraphModel(FEATURE_NAMES, fitted)


def _targets(cases: Sequence[Case]) -> tuple[Array, Array]:
    examples = [example for example, _ in cases]
    targets = np.array([[example.label == label for label in Label] for example in examples], float)
    weights = row_weights(examples, [example.label for example in examples], BALANCE)
    return targets, weights * np.where(targets[:, UNVERIFIED], UNDECIDED_WEIGHT, 1.0)


def _initial(passage_width: int, claim_width: int, chance: Any) -> dict[str, Any]:
    import torch

    shapes = {
        "embed": (passage_width, _WIDTH),
        "update": (3 * _WIDTH, _WIDTH),
        "decide": (8 * _WIDTH + claim_width, len(Label)),
    }
    parameters = {}
    for name, (rows, columns) in shapes.items():
        parameters[f"{name}.weight"] = torch.randn(rows, columns, generator=chance) / rows**0.5
        parameters[f"{name}.bias"] = torch.full((columns,), 0.1)
    return {name: value.requires_grad_() for name, value in parameters.items()}


def _padded(arrays: Sequence[Array]) -> Any:
    """One array of them all. The added nodes have no edges, so they change nothing."""
    stacked = np.zeros((len(arrays), *np.max([array.shape for array in arrays], 0)), np.float32)
    for slot, array in zip(stacked, arrays, strict=True):
        slot[tuple(map(slice, array.shape))] = array
    return stacked
