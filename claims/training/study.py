"""Train the weights that are shipped, and gather every figure that is published about them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from claims.reasoner.weights import REASONERS, Weights
from claims.training import validation
from claims.training.corpus import Corpus
from claims.training.heads import Measured
from claims.training.recipe import Recipe
from claims.types import Depth

_KINDS = tuple(REASONERS)


@dataclass(frozen=True)
class Study:
    corpus: Corpus
    measured: Sequence[Measured]
    report: Callable[[str, Any], None]
    """Called with the name and the figures of each experiment, as it ends."""

    def run(self, *, validate: bool) -> dict[str, Weights]:
        """The weights by name. Without validation, the first kind of reasoner is taken as best."""
        recipe = Recipe(self.corpus.models.nli.revision, self.corpus.models.large_nli.revision)
        commercial = [pair for pair in self.measured if not pair[0].data_set.is_non_commercial]
        best = self._validate(recipe, commercial) if validate else _KINDS[0]
        return {
            name: replace(recipe.train(measured, _KINDS), best_reasoner=best)
            for name, measured in (("default", self.measured), ("commercial", commercial))
        }

    def _validate(self, recipe: Recipe, commercial: Sequence[Measured]) -> str:
        splits = validation.split_by_claim(recipe, self.measured, self.measured, _KINDS)
        trials = {kind: self._try(f"{kind} reasoner", splits, kind) for kind in _KINDS}
        scores = {kind: validation.merit(trials[kind]) for kind in _KINDS}
        best = max(_KINDS, key=scores.__getitem__)
        test = validation.compare(*trials.values())
        self.report("choice", {"best": best, "merit": scores, "mcnemar": test})
        for depth in (Depth.FAST, Depth.THOROUGH):
            self._try(f"{depth} depth", splits, best, depth)
        self._try("set left out", validation.split_by_set(recipe, self.measured, best), best)
        splits = validation.split_by_claim(recipe, commercial, self.measured, [best])
        self._try("commercial weights", splits, best)
        return best

    def _try(
        self, name: str, splits: Sequence[validation.Split], kind: str, depth: Depth = Depth.AUTO
    ) -> list[validation.Trial]:
        trials = validation.try_out(self.corpus, splits, kind, depth)
        self.report(name, validation.figures(trials))
        return trials
