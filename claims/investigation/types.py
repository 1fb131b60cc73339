"""What a planner sees, and what it chooses. Neither holds any text of a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from claims.case import Case
from claims.investigation.models import Step
from claims.types import Label
from evidence.types import Origin, Stance, Statement
from sources.addresses import is_web_address, page_key
from verifact.nlp.clauses import split_claim
from verifact.nlp.keywords import words

MAX_LISTED = 8

Tool = Step.Tool


@dataclass(frozen=True)
class Action:
    tool: str
    argument: str
    reason: str
    planner: str = Step.Planner.RULES


class Witness(NamedTuple):
    domain: str
    stance: Stance


@dataclass(frozen=True)
class Situation:
    statement: Statement
    label: Label
    open_parts: tuple[str, ...]
    witnesses: tuple[Witness, ...]
    """The sites that take a side, which may be looked up."""
    leads: tuple[str, ...]
    """The only addresses that may be read: earlier checks, and pages seen only as snippets."""
    queries: tuple[str, ...]
    steps: tuple[Step, ...]

    @classmethod
    def of(cls, case: Case, steps: Sequence[Step]) -> "Situation":
        statement, judgement = case.statement, case.judgement
        decided = {part.text for part in judgement.parts if part.label.is_decided}
        parts = split_claim(statement.text, statement.language)
        witnesses = dict.fromkeys(
            Witness(domain, reading.stance)
            for reading in judgement.readings
            if reading.voice
            and reading.stance is not Stance.DISCUSSES
            and (domain := reading.excerpt.source.credibility.domain)
        )
        return cls(
            statement,
            judgement.label,
            tuple(part for part in parts if part not in decided) or (statement.text,),
            tuple(witnesses)[:MAX_LISTED],
            _leads(case, steps)[:MAX_LISTED],
            case.gathered.queries,
            tuple(steps),
        )

    @property
    def has_web(self) -> bool:
        """Whether any web search has been answered."""
        return bool(self.queries)

    def steps_with(self, tool: str) -> list[Step]:
        return [step for step in self.steps if step.tool == tool]

    def is_new(self, action: Action) -> bool:
        """A query of the first round is new here: it now goes deeper, and past known sites."""
        bag = set(words(action.argument))
        taken = (set(words(step.argument)) for step in self.steps_with(action.tool))
        return bool(bag) and bag not in taken


def _leads(case: Case, steps: Sequence[Step]) -> tuple[str, ...]:
    sources = case.gathered.sources
    known = {page_key(source.url) for source in sources if source.origin is not Origin.SNIPPET}
    known.update(page_key(step.argument) for step in steps if step.tool == Tool.READ_PAGE)
    addresses = [entry["url"] for entry in case.gathered.earlier_checks]
    addresses += [source.url for source in sources if source.origin is Origin.SNIPPET]
    return tuple(
        url
        for url in dict.fromkeys(addresses)
        if is_web_address(url) and page_key(url) not in known
    )
