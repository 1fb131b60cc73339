"""The evidence gathered for one claim so far."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from claims.stages import Stage
from claims.types import Judgement, Method
from evidence.types import Findings, SourceText, Statement

SETTLED_CONFIDENCE = 0.8
SETTLED_VOICES = 2


@dataclass(frozen=True)
class Haul:
    """What one round of looking brought back."""

    sources: tuple[SourceText, ...] = ()
    queries: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    earlier_checks: tuple[Mapping[str, Any], ...] = ()
    """As JSON: claim, rating, label, publisher, url, score and relation (same or related)."""
    extras: Mapping[str, Any] = field(default_factory=dict)
    """JSON for the result, by key."""
    outage: str = ""
    """Why nothing could be searched. An unsettled claim then fails; it is not UNVERIFIED."""


class Case:
    """Evidence is only ever added. It is read when someone asks where the claim stands."""

    def __init__(self, statement: Statement, method: Method, report: Callable[[Stage], None]):
        self.statement = statement
        self.report = report
        """Tells the job which stage has begun. Raises if it was cancelled or is out of time."""
        self.gathered = Haul()
        self.reading_seconds = 0.0
        self._method = method
        self._assessment: tuple[Findings, Judgement] | None = None

    def add(self, haul: Haul) -> None:
        old = self.gathered
        known = {source.id for source in old.sources}
        fresh = {source.id: source for source in haul.sources if source.id not in known}
        self.gathered = replace(
            old,
            sources=(*old.sources, *fresh.values()),
            queries=tuple(dict.fromkeys(old.queries + haul.queries)),
            warnings=tuple(dict.fromkeys(old.warnings + haul.warnings)),
            earlier_checks=old.earlier_checks + haul.earlier_checks,
            extras={**old.extras, **haul.extras},
            outage=old.outage or haul.outage,
        )
        if fresh:
            self._assessment = None

    @property
    def findings(self) -> Findings:
        return self._assess()[0]

    @property
    def judgement(self) -> Judgement:
        return self._assess()[1]

    @property
    def is_settled(self) -> bool:
        """Whether enough independent voices agree for further searches to be a waste."""
        judgement = self.judgement
        voices = {
            r.voice for r in judgement.readings if r.voice and r.stance == judgement.label.side
        }
        return judgement.confidence >= SETTLED_CONFIDENCE and len(voices) >= SETTLED_VOICES

    def _assess(self) -> tuple[Findings, Judgement]:
        if self._assessment is None:
            self.report(Stage.READING)
            started = time.monotonic()
            findings = self._method.read(self.statement, self.gathered.sources)
            self._assessment = findings, self._method.decide(self.statement, findings)
            self.reading_seconds += time.monotonic() - started
        return self._assessment


class Finder(Protocol):
    """A place to look. One finder serves every claim of a check, so they can share its work."""

    def find(self, case: Case) -> Iterator[Haul]:
        """Each haul is added to the case before the next is asked for."""
