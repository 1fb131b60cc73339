"""The evidence gathered for one claim so far."""

import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Protocol

from claims.reasoner.exhibits import SIDES
from claims.stages import Stage
from claims.types import Judgement, Method, Read, Skimmer
from evidence.ranking import best_coverage
from evidence.types import Findings, SourceText, Stance, Statement
from verifact.net.background import in_background

SETTLED_CONFIDENCE = 0.8
SETTLED_VOICES = 2
_LEAST_COVERAGE = 0.5
"""A source with less of the claim's words in any one place will hardly settle it."""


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
    is_worth_retrying: bool = False
    """Something failed in passing or nothing was found, so a repeat should look again."""
    repeat_key: str = ""


class Case:
    """Evidence is only ever added. It is read when someone asks where the claim stands."""

    def __init__(self, statement: Statement, method: Method, report: Callable[[Stage], None]):
        self.statement = statement
        self.report = report
        """Tells the job which stage has begun. Raises if it was cancelled or is out of time."""
        self.gathered = Haul()
        self.reading_seconds = 0.0
        self._method = method
        self._ahead: Future[Findings] | None = None
        self._assessment: tuple[Findings, Judgement] | None = None

    def add(self, haul: Haul) -> None:
        old = self.gathered
        sources = {source.id: source for source in old.sources}
        for source in haul.sources:
            sources[source.id] = _merged(sources.get(source.id, source), source)
        self.gathered = replace(
            old,
            sources=tuple(sources.values()),
            queries=tuple(dict.fromkeys(old.queries + haul.queries)),
            warnings=tuple(dict.fromkeys(old.warnings + haul.warnings)),
            earlier_checks=old.earlier_checks + haul.earlier_checks,
            extras={**old.extras, **haul.extras},
            outage=old.outage or haul.outage,
            is_worth_retrying=old.is_worth_retrying or haul.is_worth_retrying,
            repeat_key=old.repeat_key or haul.repeat_key,
        )
        if self.gathered.sources != old.sources:
            self._assessment = None

    def read_ahead(self) -> None:
        """Start on the evidence at hand, while the caller waits for the network."""
        is_idle = self._ahead is None or self._ahead.done()
        if is_idle and self._assessment is None and isinstance(self._method, Skimmer):
            work = partial(self._method.skim, self.statement, self.gathered.sources)
            self._ahead = in_background(work)

    @property
    def findings(self) -> Findings:
        return self._assess()[0]

    @property
    def judgement(self) -> Judgement:
        return self._assess()[1]

    @property
    def is_settled(self) -> bool:
        """Whether enough independent voices agree for further searches to be a waste."""
        if self._assessment is None and not self._might_be_settled():
            return False
        judgement = self.judgement
        voices = _voices(judgement, judgement.label.side)
        return judgement.confidence >= SETTLED_CONFIDENCE and voices >= SETTLED_VOICES

    def _might_be_settled(self) -> bool:
        """The cheap tests, which spare a full reading of evidence that is plainly too thin."""
        statement, sources = self.statement, self.gathered.sources
        if sum(_may_speak_to(statement, source) for source in sources) < SETTLED_VOICES:
            return False
        if not isinstance(self._method, Skimmer):
            return True
        _, skimmed = self._read(self._method.skim)
        return any(_voices(skimmed, side) >= SETTLED_VOICES for side in SIDES)

    def _assess(self) -> tuple[Findings, Judgement]:
        if self._assessment is None:
            self._assessment = self._read(self._method.read)
        return self._assessment

    def _read(self, read: Read) -> tuple[Findings, Judgement]:
        self.report(Stage.READING)
        started = time.monotonic()
        if self._ahead:
            # If it failed, the same error comes again here.
            wait([self._ahead])
        findings = read(self.statement, self.gathered.sources)
        judgement = self._method.decide(self.statement, findings)
        self.reading_seconds += time.monotonic() - started
        return findings, judgement


def _merged(known: SourceText, again: SourceText) -> SourceText:
    """A later search may pick other passages of a document. No spans stand for all of it."""
    spans = tuple(dict.fromkeys(known.spans + again.spans)) if known.spans and again.spans else ()
    return known if known.declared_stance else replace(known, spans=spans)


def _voices(judgement: Judgement, side: Stance | None) -> int:
    return len({r.voice for r in judgement.readings if r.voice and r.stance == side})


def _may_speak_to(statement: Statement, source: SourceText) -> bool:
    if source.declared_stance or source.language != statement.language:
        return True
    return best_coverage(statement, source) >= _LEAST_COVERAGE


class Finder(Protocol):
    """A place to look. One finder serves every claim of a check, so they can share its work."""

    def find(self, case: Case) -> Iterator[Haul]:
        """Each haul is added to the case before the next is asked for."""
