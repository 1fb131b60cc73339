from collections.abc import Iterator
from functools import partial

from django.conf import settings
from pydantic import BaseModel

from claims.llm.assistant import configured_endpoint, why_off
from verifact.diagnosis import Diagnosis, Health
from verifact.llm import Budget, Chat, LlmError


class _Echo(BaseModel):
    word: str


def checks(*, live: bool) -> Iterator[Diagnosis]:
    diagnosis = partial(Diagnosis, area="Services", name="LLM")
    if (endpoint := configured_endpoint()) is None:
        yield diagnosis(health=Health.OFF, detail="None is set. Checks do not need one.")
        return
    if reason := why_off(endpoint):
        yield diagnosis(health=Health.OFF, detail=reason)
        return
    budget = Budget(settings.VERIFACT_LLM_TOKENS, settings.VERIFACT_LLM_SECONDS)
    chat = Chat(endpoint, budget, call_seconds=settings.VERIFACT_LLM_CALL_SECONDS)
    try:
        if live:
            chat.ask('Repeat the word. Answer as {"word": "..."}.', {"word": "ready"}, _Echo)
    except LlmError as error:
        remedy = "Checks go on without it. docs/llm.md lists its settings."
        yield diagnosis(health=Health.FAILED, detail=error.message, remedy=remedy)
    else:
        state = "answers" if live else "is set"
        yield diagnosis(health=Health.OK, detail=f"{endpoint.model} at {endpoint.host} {state}.")
