"""Fit the multilingual heads to labelled Vietnamese claims, and calibrate them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from claims.evaluation.examples import Example
from claims.training.regression import fit_softmax
from claims.types import Label
from evidence.multilingual.reader import Heads, measure
from evidence.stance.findings import passage_inputs
from evidence.stance.heads import Array, Head, softmax
from evidence.stance.reader import Reader
from verifact.nlp.keywords import coverage
from verifact.nlp.nli import LABELS
from verifact.nlp.text import digest

STANCE_LABELS = (Label.SUPPORTED, Label.REFUTED, Label.NOT_ENOUGH_EVIDENCE)
FOLDS = 5
DIRECTIONS = 96
SCORE_PENALTY, POOLED_PENALTY, NAMED_PENALTY = 2.0, 60.0, 1.4
"""Divided by the number of rows, so that more data may move the model further."""
SWAPPED_SHARE = 0.1
_SAME_STORY = 0.5


@dataclass(frozen=True)
class Row:
    output: NDArray[np.float32]
    named: Mapping[str, float]
    stance: int
    fold: int


def rows_of(reader: Reader, example: Example) -> list[Row]:
    """The claim's best passage, which stands for its evidence. Empty if none is relevant."""
    measured = measure(reader, example.statement, example.sources()).passages[:1]
    # Claims are written several to a passage, and those must not be split between folds.
    fold = int(digest(*(document.text for document in example.documents or ())), 16) % FOLDS
    stance = STANCE_LABELS.index(example.label)
    return [Row(m.output, passage_inputs(m), stance, fold) for m in measured]


def with_swaps(examples: Sequence[Example]) -> list[Example]:
    """Add claims with another story's evidence, or the heads would judge by wording alone.

    Each gets the evidence with most words in common, since the rest never passes the gate.
    """
    texts = [" ".join(document.text for document in e.documents or ()) for e in examples]
    swapped = []
    for example in examples[: round(SWAPPED_SHARE * len(examples))]:
        statement = example.statement
        shares = np.array([coverage(statement.text, text, statement.language) for text in texts])
        donor = examples[int(np.where(shares < _SAME_STORY, shares, -1).argmax())]
        if donor.documents != example.documents:
            swapped.append(replace(example, documents=donor.documents, label=STANCE_LABELS[-1]))
    return [*examples, *swapped]


def fit_heads(rows: Sequence[Row], revision: str) -> Heads:
    return Heads(
        vietnamese=_calibrated(rows, revision, tuple(rows[0].named), DIRECTIONS),
        general=_calibrated(rows, revision, ("barely_relevant",), 0),
    )


def held_out(rows: Sequence[Row], names: tuple[str, ...], directions: int) -> Array:
    """Each row's probabilities from a head that was fitted without it."""
    heads = [_fit([r for r in rows if r.fold != f], "", names, directions) for f in range(FOLDS)]
    return np.array([heads[row.fold].probabilities(row.output, row.named) for row in rows])


def _calibrated(rows: Sequence[Row], revision: str, names: tuple[str, ...], width: int) -> Head:
    """Scaled by the temperature that suits its predictions on rows that it has not seen."""
    logits = np.log(held_out(rows, names, width))
    truth = (range(len(rows)), [row.stance for row in rows])
    scale = max(np.linspace(0.3, 1.5, 61), key=lambda s: np.log(softmax(s * logits)[truth]).sum())
    head = _fit(rows, revision, names, width)
    return replace(head, weight=scale * head.weight, bias=scale * head.bias)


def _fit(rows: Sequence[Row], revision: str, names: tuple[str, ...], width: int) -> Head:
    """A correction to the model's own scores, from `width` principal axes of its pooled vector."""
    outputs = np.array([row.output for row in rows], float)
    scores, pooled = outputs[:, : len(LABELS)], outputs[:, len(LABELS) :]
    axes = np.zeros((pooled.shape[1], 0))
    if width and pooled.size:
        _, spreads, found = np.linalg.svd(pooled - pooled.mean(0), full_matrices=False)
        spreads = spreads[:width] / len(rows) ** 0.5 + 1e-6
        axes = found[:width].T / np.sqrt(spreads * spreads[min(10, len(spreads) - 1)])
    named = np.array([[row.named.get(name, 0.0) for name in names] for row in rows])
    sizes = [len(LABELS), axes.shape[1], len(names)]
    weight, bias = fit_softmax(
        np.column_stack([scores, pooled @ axes, named]),
        np.eye(len(LABELS))[[row.stance for row in rows]],
        np.ones(len(rows)),
        np.repeat([SCORE_PENALTY, POOLED_PENALTY, NAMED_PENALTY], sizes) / len(rows),
        offsets=scores,
    )
    on_scores, on_axes, on_named = np.split(weight, np.cumsum(sizes)[:-1])
    stacked = np.vstack([on_scores + np.eye(len(LABELS)), axes @ on_axes, on_named])
    return Head(revision, names, stacked, bias)
