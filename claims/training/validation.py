"""Judge every claim with weights that were trained without it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

from claims.evaluation.metrics import Outcome, mcnemar, score
from claims.methods.default import is_unsure
from claims.reasoner.conclusion import Conclusion
from claims.reasoner.judge import reach, with_voices
from claims.reasoner.weights import Weights
from claims.training.corpus import Corpus
from claims.training.examples import Example
from claims.training.heads import Measured
from claims.training.recipe import Recipe
from claims.types import Depth
from evidence.stance.findings import interpret
from evidence.stance.reader import Measurements

FOLDS = 5
_WRONG_SIDES = ("true_called_false", "false_called_true")
_FIGURES = (
    "claims",
    "accuracy",
    "macro_f1",
    *_WRONG_SIDES,
    "unverified",
    "calibration_error",
    "confident_precision",
    "confident_coverage",
    "confusion",
)


@dataclass(frozen=True)
class Trial:
    example: Example
    outcome: Outcome
    escalated: bool


@dataclass(frozen=True)
class Split:
    """Examples that were held out, and the weights that were trained on the rest."""

    held_out: Sequence[Measured]
    weights: Weights


def split_by_claim(
    recipe: Recipe, training: Sequence[Measured], judged: Sequence[Measured], kinds: Sequence[str]
) -> list[Split]:
    return _splits(recipe, training, judged, kinds, lambda example: example.fold(FOLDS))


def split_by_set(recipe: Recipe, measured: Sequence[Measured], kind: str) -> list[Split]:
    judged = [(e, m) for e, m in measured if e.data_set.weight > 0 and not e.swap]
    return _splits(
        recipe, measured, judged, [kind], lambda e: e.data_set.same_claims_as or e.data_set.name
    )


def try_out(corpus: Corpus, splits: Sequence[Split], kind: str, depth: Depth) -> list[Trial]:
    """The thorough depth is tried on those claims alone that the large model read for training."""
    trials = []
    for split in splits:
        for example, measurements in split.held_out:
            if depth == Depth.THOROUGH and not measurements.joint:
                continue
            conclusion = _conclude(example, replace(measurements, joint=None), split.weights, kind)
            escalated = depth == Depth.THOROUGH or (depth == Depth.AUTO and is_unsure(conclusion))
            if escalated:
                deeper = corpus.deepen(example, measurements)
                conclusion = _conclude(example, deeper, split.weights, kind)
            outcome = Outcome(example.id, example.label, conclusion.label, conclusion.confidence)
            trials.append(Trial(example, outcome, escalated))
    return trials


def figures(trials: Sequence[Trial]) -> dict[str, Any]:
    """For each set, for the sets that are trained on `pooled`, and for each kind of swap."""
    groups: dict[str, list[Trial]] = defaultdict(list)
    for trial in trials:
        example = trial.example
        if example.swap:
            groups[f"{example.swap} swap"].append(trial)
            groups[f"{example.swap} swap, {example.data_set.name}"].append(trial)
        else:
            groups[example.data_set.name].append(trial)
    groups["pooled"] = _own(trials)
    return {name: _scored(group) for name, group in sorted(groups.items()) if group}


def merit(trials: Sequence[Trial]) -> float:
    """What chooses between the reasoners: mean macro-F1, less the worst rates of wrong sides."""
    sets = [own for name, own in figures(_own(trials)).items() if name != "pooled"]
    wrong = [max(own[rate] or 0.0 for own in sets) for rate in _WRONG_SIDES]
    return float(fmean(own["macro_f1"] or 0.0 for own in sets) - fmean(wrong))


def compare(first: Sequence[Trial], second: Sequence[Trial]) -> dict[str, Any]:
    return mcnemar([t.outcome for t in _own(first)], [t.outcome for t in _own(second)])


def _splits(
    recipe: Recipe,
    training: Sequence[Measured],
    judged: Sequence[Measured],
    kinds: Sequence[str],
    key: Callable[[Example], Hashable],
) -> list[Split]:
    groups: dict[Hashable, list[Measured]] = defaultdict(list)
    for example, measurements in judged:
        if example.data_set.is_benchmark:
            groups[key(example)].append((example, measurements))
    return [
        Split(held_out, recipe.train([pair for pair in training if key(pair[0]) != group], kinds))
        for group, held_out in groups.items()
    ]


def _conclude(
    example: Example, measurements: Measurements, weights: Weights, kind: str
) -> Conclusion:
    findings = interpret(measurements, weights.passage_head, weights.joint_head)
    return reach(
        example.statement, with_voices(example.statement, findings), weights.reasoners[kind]
    )


def _own(trials: Sequence[Trial]) -> list[Trial]:
    return [t for t in trials if not t.example.swap and t.example.data_set.weight > 0]


def _scored(trials: Sequence[Trial]) -> dict[str, Any]:
    scores = score([trial.outcome for trial in trials], resamples=300)
    return {
        **{name: scores[name] for name in _FIGURES},
        "macro_f1_interval": scores["intervals"].get("macro_f1"),
        "escalated": sum(trial.escalated for trial in trials) / len(trials),
    }
