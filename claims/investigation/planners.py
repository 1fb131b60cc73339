"""Choose an investigation's next step, by rules or by the LLM."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from claims.investigation.models import Step
from claims.investigation.types import Action, Situation, Tool
from claims.llm.assistant import Assistant
from claims.llm.queries import query_about
from claims.queries import write_queries
from evidence.types import Statement
from sources.addresses import host_of
from verifact.errors import UnavailableError
from verifact.nlp.entities import find_names
from verifact.nlp.keywords import keywords

MAX_PAGES = 3
MAX_TERMS = 12
MAX_LLM_STEPS_WITHOUT_THE_WEB = 3

# The trace gives reasons in these words, never in the LLM's, which nothing could check.
REASONS = {
    "open_part": "Part of the claim is still open.",
    "confirm": "No independent evidence settles the claim yet.",
    "disprove": "Evidence against the claim may have been missed.",
    "weigh": "The verdict leans on this source.",
    "earlier_work": "Someone may have checked this before.",
    "follow_lead": "This page was named, but has not been read.",
}

_INSTRUCTIONS = """Choose the next step in checking a claim. Do not repeat a step. The tools:
search: argument is a few words to search for.
find_earlier_checks: argument is a wording of the claim or of one part.
read_page: argument is the number of one of the leads.
look_up_source: argument is the number of one of the sources. Later searches leave that site out.
reason is open_part, confirm, disprove, weigh, earlier_work or follow_lead.
Answer as {"reason": "...", "tool": "...", "argument": "..."}."""


def choose_by_rules(situation: Situation) -> Action | None:
    """Something not yet tried, or None when nothing is left."""
    return next(filter(situation.is_new, _candidates(situation)), None)


def _candidates(situation: Situation) -> Iterator[Action]:
    statement, parts = situation.statement, situation.open_parts
    if situation.has_web and len(situation.witnesses) == 1:
        yield Action(Tool.LOOK_UP_SOURCE, situation.witnesses[0].domain, REASONS["weigh"])
    if situation.leads and len(situation.steps_with(Tool.READ_PAGE)) < MAX_PAGES:
        yield Action(Tool.READ_PAGE, situation.leads[0], REASONS["follow_lead"])
    reason = REASONS["confirm" if parts == (statement.text,) else "open_part"]
    for part in parts:
        terms = keywords(part, statement.language, MAX_TERMS)
        yield Action(Tool.SEARCH, " ".join(terms), reason)
    for part in parts:
        if part != statement.text:
            yield Action(Tool.FIND_EARLIER_CHECKS, part, REASONS["earlier_work"])
    names = [name.text for name in find_names(statement.text, statement.language)]
    if names and statement.text in parts:
        yield Action(Tool.FIND_EARLIER_CHECKS, " ".join(names), REASONS["earlier_work"])
    # These wordings differ by words such as "fact check", which find nothing more in a library.
    for part in parts if situation.has_web else ():
        alone = Statement(part, statement.claim_date, statement.speaker, statement.language)
        for query in write_queries(alone):
            yield Action(Tool.SEARCH, query, reason)


class _Choice(BaseModel):
    reason: Literal["open_part", "confirm", "disprove", "weigh", "earlier_work", "follow_lead"]
    tool: Tool
    argument: str | int


@dataclass
class LlmPlanner:
    """It sees no text of any page and can name no address. After one failure the rules go on."""

    assistant: Assistant
    failure: str = ""

    def choose(self, situation: Situation) -> Action | None:
        is_worth_asking = situation.has_web or len(situation.steps) < MAX_LLM_STEPS_WITHOUT_THE_WEB
        if is_worth_asking and not self.failure:
            try:
                choice = self.assistant.ask(_INSTRUCTIONS, _briefing(situation), _Choice)
            except UnavailableError as error:
                self.failure = error.message
            else:
                argument = _argument(choice, situation)
                action = Action(choice.tool, argument, REASONS[choice.reason], Step.Planner.LLM)
                if situation.is_new(action):
                    return action
                self.failure = "The LLM chose a step that was not allowed, or was already taken."
        return choose_by_rules(situation)


def _briefing(situation: Situation) -> dict[str, Any]:
    return {
        "claim": situation.statement.text,
        "standing": situation.label.value,
        "open_parts": situation.open_parts,
        "searched": situation.queries[-10:],
        "sources": [
            {"number": number, "site": domain, "stance": stance.value}
            for number, (domain, stance) in enumerate(situation.witnesses, start=1)
        ],
        # A site chooses its own paths, so only the host is shown.
        "leads": [
            {"number": number, "site": host_of(url)}
            for number, url in enumerate(situation.leads, start=1)
        ],
        "steps": [
            {
                "tool": step.tool,
                "argument": host_of(step.argument) or step.argument[:200],
                "result": step.observation,
            }
            for step in situation.steps
        ],
    }


def _argument(choice: _Choice, situation: Situation) -> str:
    """Empty if it is not allowed."""
    given = str(choice.argument).strip()
    if choice.tool in {Tool.SEARCH, Tool.FIND_EARLIER_CHECKS}:
        return query_about(situation.statement, given)
    domains = tuple(witness.domain for witness in situation.witnesses)
    listed = situation.leads if choice.tool == Tool.READ_PAGE else domains
    return {str(number): each for number, each in enumerate(listed, start=1)}.get(given, "")
