"""English queries for a claim in another language."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from django.conf import settings

from claims.queries import write_queries
from evidence.types import Statement
from verifact.errors import ModelUnavailableError, UnavailableError
from verifact.nlp.dates import find_dates
from verifact.nlp.entities import find_names, name_key
from verifact.nlp.quantities import find_quantities
from verifact.nlp.text import one_line
from verifact.nlp.translator import Translator

if TYPE_CHECKING:
    from claims.llm.assistant import Assistant

MAX_QUERIES = 3
RETRY_SECONDS = 600
BY_NAMES = (
    "The claim could not be translated, so English sources were sought by its names and numbers."
)
NOT_SEARCHED = "The claim could not be translated, so only its own language was searched."

Translate = Callable[[Statement], str]
"""The claim in English. Empty, or UnavailableError, if it cannot be had."""

_failed_at: dict[str, float] = {}


@dataclass(frozen=True)
class EnglishQueries:
    queries: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def english_queries(statement: Statement, assistant: "Assistant | None" = None) -> EnglishQueries:
    """From the first translator that works. A translation is searched for, and never judged."""
    # The local model comes first: it costs none of the LLM's budget.
    for translate in [_by_marian, *([_by_llm(assistant)] if assistant else [])]:
        try:
            english = one_line(translate(statement))
        except UnavailableError:
            continue
        if any(character.isalpha() for character in english):
            translated = replace(statement, text=english, language="en")
            return EnglishQueries(tuple(islice(write_queries(translated), MAX_QUERIES)))
    query = _names_and_numbers(statement)
    return EnglishQueries((query,), (BY_NAMES,)) if query else EnglishQueries((), (NOT_SEARCHED,))


def _by_marian(statement: Statement) -> str:
    name = settings.VERIFACT_TRANSLATION_MODEL.replace("{language}", statement.language)
    # Asking the hub again for every claim would hold each one up.
    is_resting = name in _failed_at and time.monotonic() - _failed_at[name] < RETRY_SECONDS
    if name.lower() == "none" or is_resting:
        return ""
    try:
        return _translator(name).translate([statement.text])[0]
    except ModelUnavailableError:
        _failed_at[name] = time.monotonic()
        raise


def _by_llm(assistant: "Assistant") -> Translate:
    from pydantic import BaseModel

    from claims.llm.assistant import Task
    from claims.llm.queries import usable_query

    class Translation(BaseModel):
        english: str

    def translate(statement: Statement) -> str:
        if not assistant.does(Task.QUERIES):
            return ""
        task = (
            'Translate the claim into English, in 30 words at most. Answer as {"english": "..."}.'
        )
        return usable_query(assistant.ask(task, {"claim": statement.text}, Translation).english)

    return translate


@lru_cache(maxsize=4)
def _translator(name: str) -> Translator:
    return Translator(name, setting="VERIFACT_TRANSLATION_MODEL")


def _names_and_numbers(statement: Statement) -> str:
    """As English writes them. One word, or numbers without a name, would find anything."""
    text, language = statement.text, statement.language
    names = [name_key(name.text) for name in find_names(text, language)][:4]
    numbers = [f"{q.value:,.10g}" for q in find_quantities(text, language)][:3]
    years = [str(p.first.year) for p in find_dates(text, language, statement.claim_date) if p.first]
    query = " ".join(dict.fromkeys([*names, *numbers, *years[:2]]))
    return query if names and " " in query else ""
