"""Fit the stance heads: small corrections to what the NLI models already say."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from claims.training.examples import Example
from claims.training.regression import fit_softmax
from evidence.stance.findings import joint_inputs, passage_inputs
from evidence.stance.heads import Array, Head
from evidence.stance.reader import Measurement, Measurements
from verifact.nlp.nli import LABELS

Measured = tuple[Example, Measurements]

_TARGETS = {
    "supported": (1.0, 0.0, 0.0),
    "refuted": (0.0, 1.0, 0.0),
    "not_enough_evidence": (0.0, 0.0, 1.0),
    "partially_supported": (0.4, 0.0, 0.6),
    "conflicting": (0.35, 0.35, 0.3),
    "for a supported claim": (0.6, 0.0, 0.4),
    "for a refuted claim": (0.0, 0.5, 0.5),
}
_DIRECTIONS = 96
PASSAGE_PENALTY, JOINT_PENALTY, NAMED_PENALTY = 0.08, 0.3, 0.002
SWAP_WEIGHT = 0.3
BALANCE = 0.5


@dataclass(frozen=True)
class _Row:
    example: Example
    output: NDArray[np.float32]
    named: Mapping[str, float]
    label: str


def fit_passage_head(measured: Sequence[Measured], revision: str) -> Head:
    rows = [
        _Row(example, passage.output, passage_inputs(passage), _label_of(example, passage))
        for example, measurements in measured
        for passage in measurements.passages
    ]
    return _fit(rows, revision, PASSAGE_PENALTY)


def fit_joint_head(measured: Sequence[Measured], revision: str) -> Head:
    rows = [
        _Row(example, joint.output, joint_inputs(joint), example.label)
        for example, measurements in measured
        if (joint := measurements.joint)
    ]
    return _fit(rows, revision, JOINT_PENALTY)


def row_weights(examples: Sequence[Example], labels: Sequence[str], balance: float) -> Array:
    """Each set counts as its weight says. Within it, `balance` 1 makes all labels count alike."""
    groups = [f"{e.swap} swap" if e.swap else e.data_set.name for e in examples]
    sizes = Counter(zip(groups, labels, strict=True))
    # The added rows keep a label that is seen only a few times from taking over.
    weights = np.array(
        [(sizes[key] + 10.0) ** -balance for key in zip(groups, labels, strict=True)]
    )
    for group in set(groups):
        rows = np.array(groups) == group
        first = examples[int(rows.argmax())]
        weights[rows] *= (SWAP_WEIGHT if first.swap else first.data_set.weight) / weights[
            rows
        ].sum()
    return weights


def _label_of(example: Example, measurement: Measurement) -> str:
    """A passage that nobody labelled leans, weakly, the way that its claim went."""
    if label := example.source_labels.get(measurement.passage.excerpt.source.id):
        return label
    return f"for a {example.label} claim" if example.label.is_decided else example.label


def _fit(rows: Sequence[_Row], revision: str, penalty: float) -> Head:
    names = tuple(rows[0].named)
    outputs = np.array([row.output for row in rows], float)
    said, pooled = outputs[:, : len(LABELS)], outputs[:, len(LABELS) :]
    named = np.array([[row.named[name] for name in names] for row in rows])
    directions = _leading_directions(pooled)
    weight, bias = fit_softmax(
        np.column_stack([said, pooled @ directions, named]),
        np.array([_TARGETS[row.label] for row in rows]),
        row_weights([row.example for row in rows], [row.label for row in rows], BALANCE),
        np.repeat([0.01, penalty, NAMED_PENALTY], [len(LABELS), directions.shape[1], len(names)]),
        offsets=said,
    )
    on_said, on_pooled, on_named = np.split(weight, [len(LABELS), len(weight) - len(names)])
    stacked = np.vstack([on_said + np.eye(len(LABELS)), directions @ on_pooled, on_named])
    return Head(revision, names, stacked, bias)


def _leading_directions(vectors: Array) -> Array:
    """Principal axes, scaled so that the fainter ones are neither lost nor trusted as much."""
    from sklearn.utils.extmath import randomized_svd

    centred = (vectors - vectors.mean(0)).astype(np.float32) / len(vectors) ** 0.5
    _, spreads, axes = randomized_svd(centred, _DIRECTIONS, n_iter=2, random_state=0)
    return np.asarray(
        axes.T / np.sqrt((spreads + 1e-6) * spreads[min(10, len(spreads) - 1)]), float
    )
