"""One claim, from its wording to an explained verdict."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from claims.case import Case, Finder, Haul
from claims.detection.checkability import why_not_checkable
from claims.stages import Stage
from claims.summary import summarise, summarise_uncheckable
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
    timings: Mapping[Stage, float] = field(default_factory=dict)

    @property
    def seconds(self) -> float:
        return sum(self.timings.values())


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
    if reason := why_not_checkable(statement.text, statement.language):
        return _not_checkable(statement, method, reason)

    case = Case(statement, method, report)
    for finder in finders:
        report(Stage.SEARCHING)
        for haul in finder.find(case):
            case.add(haul)

    judgement = case.judgement
    if case.gathered.outage and not judgement.label.is_decided:
        raise SearchUnavailableError(f"Search unavailable. {case.gathered.outage}")

    report(Stage.WEIGHING)
    judged = time.monotonic()
    summary = summarise(statement, judgement)
    outcome = Outcome(statement, case.findings, judgement, summary, case.gathered)
    for refiner in refiners:
        outcome = refiner.refine(outcome)
    timings = {
        Stage.SEARCHING: judged - started - case.reading_seconds,
        Stage.READING: case.reading_seconds,
        Stage.WEIGHING: time.monotonic() - judged,
    }
    return replace(outcome, timings=timings)


def _not_checkable(statement: Statement, method: Method, reason: str) -> Outcome:
    judgement = replace(method.decide(statement, Findings()), reason=reason)
    summary = summarise_uncheckable(statement, reason)
    return Outcome(statement, Findings(), judgement, summary, Haul(extras={"checkable": False}))
