"""From measured examples to weights."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from claims.reasoner.features import FeatureModel
from claims.reasoner.judge import record_of, with_voices
from claims.reasoner.network import GraphModel
from claims.reasoner.weights import Reasoner, Weights
from claims.training.examples import Example
from claims.training.heads import Measured, fit_joint_head, fit_passage_head
from claims.training.reasoners import Case, fit_feature_model, fit_graph_model
from evidence.stance.findings import interpret
from evidence.stance.heads import Head
from evidence.stance.reader import Measurements

_STACKING_FOLDS = 3
FITTERS: Mapping[str, Callable[[Sequence[Case]], FeatureModel | GraphModel]] = {
    "features": fit_feature_model,
    "graph": fit_graph_model,
}


@dataclass(frozen=True)
class Recipe:
    """The revisions of the two NLI models that the examples were measured with."""

    base_revision: str
    large_revision: str

    def train(self, measured: Sequence[Measured], kinds: Sequence[str]) -> Weights:
        """Weights with a reasoner of each of `kinds`. The first is marked as the best."""
        usable = [pair for pair in measured if _is_for_training(pair[0])]
        alone, together = self._held_out_cases(usable)
        return Weights(
            *self._heads(usable),
            reasoners={
                kind: Reasoner(FITTERS[kind](alone), FITTERS[kind](together)) for kind in kinds
            },
            best_reasoner=kinds[0],
            trained_on=tuple(sorted({example.data_set.name for example, _ in usable})),
        )

    def _heads(self, measured: Sequence[Measured]) -> tuple[Head, Head]:
        return (
            fit_passage_head(measured, self.base_revision),
            fit_joint_head(measured, self.large_revision),
        )

    def _held_out_cases(self, measured: Sequence[Measured]) -> tuple[list[Case], list[Case]]:
        """Readings by heads that never saw the claim, or the reasoner would trust them too much."""
        alone: list[Case] = []
        together: list[Case] = []
        for fold in range(_STACKING_FOLDS):
            heads = self._heads(
                [pair for pair in measured if pair[0].fold(_STACKING_FOLDS) != fold]
            )
            for example, measurements in measured:
                if example.fold(_STACKING_FOLDS) == fold:
                    alone += _case(example, replace(measurements, joint=None), heads)
                    if measurements.joint:
                        together += [c for c in _case(example, measurements, heads) if c[1].joint]
        return alone, together


def _case(example: Example, measurements: Measurements, heads: tuple[Head, Head]) -> list[Case]:
    statement = example.statement
    record = record_of(statement, with_voices(statement, interpret(measurements, *heads)))
    return [(example, record)] if record.exhibits else []


def _is_for_training(example: Example) -> bool:
    # The nearest claim is often the same one reworded, so its evidence may rightly decide.
    return example.data_set.weight > 0 and example.swap != "nearest"
