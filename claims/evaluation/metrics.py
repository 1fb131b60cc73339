"""Figures of merit for a set of verdicts. Nothing here needs a model or a database."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claims.types import Label

MIN_CLASS_SIZE = 10
CONFIDENT = 0.85
CALIBRATION_BINS = 10
FAILED = "error"

_LABELS = list(Label)
_TRUE, _FALSE = _LABELS.index(Label.SUPPORTED), _LABELS.index(Label.REFUTED)
_THRESHOLDS = [step / 20 for step in range(20)]


@dataclass(frozen=True)
class Outcome:
    id: str
    gold: Label
    predicted: Label | None
    """None where the check failed, which counts as a miss."""
    confidence: float | None = None

    @property
    def is_right(self) -> bool:
        return self.predicted == self.gold


@dataclass(frozen=True)
class _Table:
    """Outcomes as arrays, so that resampling is quick."""

    gold: NDArray[np.int_]
    predicted: NDArray[np.int_]
    confidence: NDArray[np.float64]

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> "_Table":
        columns = [*_LABELS, None]
        return cls(
            np.array([columns.index(o.gold) for o in outcomes], dtype=int),
            np.array([columns.index(o.predicted) for o in outcomes], dtype=int),
            np.array([math.nan if o.confidence is None else o.confidence for o in outcomes]),
        )

    def take(self, rows: NDArray[Any]) -> "_Table":
        return _Table(self.gold[rows], self.predicted[rows], self.confidence[rows])

    @property
    def right(self) -> NDArray[np.bool_]:
        return np.equal(self.gold, self.predicted)

    def confusion(self) -> NDArray[np.int_]:
        size = len(_LABELS)
        cells = np.bincount(self.gold * (size + 1) + self.predicted, minlength=size * (size + 1))
        return cells.reshape(size, size + 1)

    def large_classes(self) -> list[int]:
        return [i for i, row in enumerate(self.confusion()) if row.sum() >= MIN_CLASS_SIZE]


def score(outcomes: Sequence[Outcome], *, resamples: int = 1000, seed: int = 0) -> dict[str, Any]:
    """Every figure, as JSON. One that cannot be worked out, such as a share of nothing, is None."""
    table = _Table.of(outcomes)
    confusion, classes = table.confusion(), table.large_classes()
    return {
        "claims": len(outcomes),
        "failed": int(confusion[:, -1].sum()),
        **_headline(table, classes),
        "macro_f1_classes": [_LABELS[i].value for i in classes],
        "per_class": {label.value: _class_figures(confusion, i) for i, label in enumerate(Label)},
        "confusion": {
            gold.value: dict(zip([*map(str, Label), FAILED], row.tolist(), strict=True))
            for gold, row in zip(Label, confusion, strict=True)
        },
        "confident": _at_threshold(table, CONFIDENT),
        "precision_coverage": [_at_threshold(table, threshold) for threshold in _THRESHOLDS],
        "reliability": _reliability(table),
        "intervals": _intervals(table, classes, resamples, seed),
    }


def macro_f1(outcomes: Sequence[Outcome]) -> float | None:
    """The mean F1 of the classes that have at least MIN_CLASS_SIZE claims."""
    table = _Table.of(outcomes)
    return _macro_f1(table.confusion(), table.large_classes())


def calibration_error(outcomes: Sequence[Outcome]) -> float | None:
    """The mean gap between confidence and accuracy, over equal bins weighted by their claims."""
    return _calibration_error(_Table.of(outcomes))


def mcnemar(first: Sequence[Outcome], second: Sequence[Outcome]) -> dict[str, Any]:
    """The exact two-sided test, on two methods' outcomes for the same claims in the same order."""
    pairs = [(a.is_right, b.is_right) for a, b in zip(first, second, strict=True)]
    only_first, only_second = pairs.count((True, False)), pairs.count((False, True))
    disputed = only_first + only_second
    term = tail = 1
    for k in range(min(only_first, only_second)):
        term = term * (disputed - k) // (k + 1)
        tail += term
    return {
        "only_first_right": only_first,
        "only_second_right": only_second,
        "p_value": min(1.0, 2 * tail / 2**disputed),
    }


def _share(part: Any, whole: Any) -> float | None:
    return float(part / whole) if whole else None


def _headline(table: _Table, classes: list[int]) -> dict[str, float | None]:
    confusion, confident = table.confusion(), _at_threshold(table, CONFIDENT)
    return {
        "accuracy": _share(table.right.sum(), len(table.gold)),
        "macro_f1": _macro_f1(confusion, classes),
        "true_called_false": _share(confusion[_TRUE, _FALSE], confusion[_TRUE].sum()),
        "false_called_true": _share(confusion[_FALSE, _TRUE], confusion[_FALSE].sum()),
        "unverified": _share(
            confusion[:, _LABELS.index(Label.NOT_ENOUGH_EVIDENCE)].sum(), len(table.gold)
        ),
        "calibration_error": _calibration_error(table),
        "confident_precision": confident["precision"],
        "confident_coverage": confident["coverage"],
    }


def _class_figures(confusion: NDArray[np.int_], index: int) -> dict[str, Any]:
    hits, claims, calls = confusion[index, index], confusion[index].sum(), confusion[:, index].sum()
    return {
        "precision": _share(hits, calls),
        "recall": _share(hits, claims),
        "f1": _share(2 * hits, claims + calls),
        "claims": int(claims),
    }


def _macro_f1(confusion: NDArray[np.int_], classes: list[int]) -> float | None:
    return _share(sum(_class_figures(confusion, i)["f1"] or 0.0 for i in classes), len(classes))


def _at_threshold(table: _Table, threshold: float) -> dict[str, float | None]:
    """How often the decided verdicts this confident are right, and their share of all claims."""
    is_decided = (table.predicted == _TRUE) | (table.predicted == _FALSE)
    chosen = is_decided & (np.nan_to_num(table.confidence) >= threshold)
    return {
        "threshold": threshold,
        "precision": _share(table.right[chosen].sum(), chosen.sum()),
        "coverage": _share(chosen.sum(), len(chosen)),
    }


def _reliability(table: _Table) -> list[dict[str, float]]:
    rated = table.take(~np.isnan(table.confidence))
    bins = np.minimum((rated.confidence * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    claims, confidence, right = (
        np.bincount(bins, w) for w in (None, rated.confidence, rated.right)
    )
    return [
        {"confidence": float(c / n), "accuracy": float(r / n), "claims": int(n)}
        for n, c, r in zip(claims, confidence, right, strict=True)
        if n
    ]


def _calibration_error(table: _Table) -> float | None:
    bins = _reliability(table)
    gaps = sum(b["claims"] * abs(b["confidence"] - b["accuracy"]) for b in bins)
    return _share(gaps, sum(b["claims"] for b in bins))


def _intervals(
    table: _Table, classes: list[int], resamples: int, seed: int
) -> dict[str, list[float]]:
    """95% percentile intervals, from resampling the claims."""
    size, random = len(table.gold), np.random.default_rng(seed)
    draws: dict[str, list[float]] = {}
    for _ in range(resamples if size else 0):
        for name, value in _headline(table.take(random.integers(size, size=size)), classes).items():
            if value is not None:
                draws.setdefault(name, []).append(value)
    return {name: np.percentile(values, [2.5, 97.5]).tolist() for name, values in draws.items()}
