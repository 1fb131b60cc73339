"""Run methods over labelled claims, through the product's own pipeline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from accounts.models import OPERATOR
from claims.case import Finder
from claims.evaluation.cache import CachingMethod
from claims.evaluation.examples import Example
from claims.evaluation.metrics import Outcome
from claims.finders.library import LibraryFinder
from claims.finders.supplied import SuppliedFinder
from claims.pipeline import check_claim
from claims.types import Judgement, MethodOptions
from verifact.errors import ModelUnavailableError, VeriFactError

_QUOTES_SHOWN = 3


@dataclass
class Run:
    """What one method made of a list of claims."""

    options: MethodOptions
    outcomes: list[Outcome] = field(default_factory=list)
    errors: list[dict[str, Any]] = field(default_factory=list)
    models: dict[str, dict[str, str]] = field(default_factory=dict)
    weights: dict[str, str] = field(default_factory=dict)
    seconds: list[float] = field(default_factory=list)
    """For each claim that was not in the cache."""

    @property
    def name(self) -> str:
        switched_off = " and ".join(sorted(self.options.without))
        return f"{self.options.name} without {switched_off}" if switched_off else self.options.name

    def extend(self, other: "Run") -> None:
        self.outcomes += other.outcomes
        self.errors += other.errors
        self.models |= other.models
        self.weights |= other.weights
        self.seconds += other.seconds


def run_method(
    method: CachingMethod, examples: Sequence[Example], advance: Callable[[], None]
) -> Run:
    run = Run(method.options)
    for example in examples:
        try:
            _check(method, example, run)
        except ModelUnavailableError:
            raise  # Every other claim would fail too, and the figures would mean nothing.
        except VeriFactError as error:
            run.outcomes.append(Outcome(example.id, example.label, None))
            run.errors.append(_error(example, reason=error.message))
        advance()
    return run


def _check(method: CachingMethod, example: Example, run: Run) -> None:
    hits = method.hits
    # Never the web or earlier fact checks: they change, and may hold the answer itself.
    finder: Finder = (
        LibraryFinder(OPERATOR) if example.documents is None else SuppliedFinder(example.sources())
    )
    checked = check_claim(example.statement, method=method, finders=[finder])
    judgement = checked.judgement
    run.outcomes.append(Outcome(example.id, example.label, judgement.label, judgement.confidence))
    run.models |= {role: dict(model) for role, model in checked.findings.models.items()}
    run.weights |= judgement.weights
    if method.hits == hits:
        run.seconds.append(checked.seconds)
    if judgement.label is not example.label:
        run.errors.append(_error(example, judgement, judgement.reason))


def _error(
    example: Example, judgement: Judgement | None = None, reason: str = ""
) -> dict[str, Any]:
    readings = judgement.readings[:_QUOTES_SHOWN] if judgement else ()
    return {
        "id": example.id,
        "claim": example.statement.text,
        "gold": example.label.value,
        "predicted": judgement.label.value if judgement else None,
        "confidence": judgement.confidence if judgement else None,
        "reason": reason,
        "evidences": [
            {
                "quote": reading.excerpt.quote,
                "url": reading.excerpt.source.url,
                "stance": reading.stance.value,
                "notes": list(reading.notes),
            }
            for reading in readings
        ],
    }
