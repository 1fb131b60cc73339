"""One claim, from its wording to an explained verdict."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from claims.case import Case, Finder, Haul
from claims.stages import Stage
from claims.summary import summarise
from claims.types import Judgement, Method
from evidence.types import Findings, Statement
from verifact.errors import SearchUnavailableError


@dataclass(frozen=True)
class Outcome:
    statement: Statement
    findings: Findings
    judgement: Judgement
    summary: str
    gathered: Haul = field(default_factory=Haul)
    seconds: float = 0.0


class Refiner(Protocol):
    """An optional last stage, such as a second reading."""

    def refine(self, outcome: Outcome) -> Outcome: ...


def check_claim(
    statement: Statement,
    *,
    method: Method,
    finders: Sequence[Finder],
    refiners: Sequence[Refiner] = (),
    report: Callable[[Stage], None] = lambda stage: None,
) -> Outcome:
    started = time.monotonic()
    case = Case(statement, method, report)
    for finder in finders:
        report(Stage.SEARCHING)
        for haul in finder.find(case):
            case.add(haul)

    judgement = case.judgement
    if case.gathered.outage and not judgement.label.is_decided:
        raise SearchUnavailableError(f"Search unavailable. {case.gathered.outage}")

    report(Stage.WEIGHING)
    summary = summarise(statement, judgement)
    outcome = Outcome(statement, case.findings, judgement, summary, case.gathered)
    for refiner in refiners:
        outcome = refiner.refine(outcome)
    return replace(outcome, seconds=time.monotonic() - started)
