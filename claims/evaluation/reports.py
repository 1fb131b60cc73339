"""The figures for one file, as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from claims.evaluation.cache import code_revision
from claims.evaluation.examples import LabelledFile
from claims.evaluation.metrics import Outcome, mcnemar, score
from claims.evaluation.runs import Run
from verifact import __version__

Report = dict[str, Any]


@dataclass(frozen=True)
class Setup:
    """How the claims were chosen and scored."""

    seed: int = 0
    limit: int | None = None
    swap: str | None = None
    lists_errors: bool = False


def report_on(file: LabelledFile, runs: Sequence[Run], setup: Setup) -> Report:
    """The first method's figures. The other methods and the file's peers are set against it."""
    first, *others = runs
    return {
        "file": file.name,
        **_figures(first, setup),
        "comparisons": [
            {**_figures(run, setup), "mcnemar": mcnemar(first.outcomes, run.outcomes)}
            for run in others
        ],
        "peers": [
            _peer(name, file, first, setup.seed)
            for name in sorted({name for example in file.examples for name in example.peers})
        ],
        "skipped_rows": list(file.problems),
        "seed": setup.seed,
        "limit": setup.limit,
        "swap": setup.swap,
        "version": __version__,
        "code_revision": code_revision(),
    }


def _figures(run: Run, setup: Setup) -> Report:
    figures = {
        "method": run.name,
        **score(run.outcomes, seed=setup.seed),
        "options": {
            "depth": run.options.depth.value,
            "reasoner": run.options.reasoner,
            "weights": Path(run.options.weights).name,
            "without": sorted(run.options.without),
        },
        "models": run.models,
        "weights": run.weights,
        "claims_read": len(run.seconds),
        # The median, because the first claim also waits for the models to load.
        "seconds_per_claim": median(run.seconds) if run.seconds else None,
    }
    if setup.lists_errors:
        figures["errors"] = sorted(
            run.errors, key=lambda e: (e["gold"], e["predicted"] or "", -(e["confidence"] or 0))
        )
    return figures


def _peer(name: str, file: LabelledFile, ours: Run, seed: int) -> Report:
    """Scored on the claims for which the file has its verdict."""
    pairs = [
        (outcome, Outcome(example.id, example.label, example.peers[name]))
        for example, outcome in zip(file.examples, ours.outcomes, strict=True)
        if name in example.peers
    ]
    own, theirs = zip(*pairs, strict=True)
    needs_confidence = ("confident", "precision_coverage", "reliability")
    figures = score(theirs, seed=seed)
    figures["intervals"] = _without(figures["intervals"], needs_confidence)
    return {"method": name, **_without(figures, needs_confidence), "mcnemar": mcnemar(own, theirs)}


def _without(figures: Report, prefixes: tuple[str, ...]) -> Report:
    return {name: value for name, value in figures.items() if not name.startswith(prefixes)}
