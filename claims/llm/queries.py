"""Search queries from the LLM."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, zip_longest

from pydantic import BaseModel

from claims.case import Case, Haul
from claims.llm.assistant import Assistant
from evidence.types import Statement
from verifact.errors import UnavailableError
from verifact.nlp.keywords import stems, words
from verifact.nlp.text import one_line

MAX_QUERIES = 5
MAX_WORDS = 20
MAX_CHARACTERS = 200

_ADDRESS = re.compile(r"://|\bwww\.|\w\.[a-z]{2,}\b|\b[a-z]+:\S|\d+(?:\.\d+){3}|(?<!\S)!\w", re.I)
_QUOTATION_MARKS = re.compile(r"""["“”„«»‘]|(?<!\w)['’]|['’](?!\w)""")

_INSTRUCTIONS = """Write web search queries for checking the claim, in the claim's language.
Give three that could confirm it, and two that could disprove it or find the true facts.
Use a few plain words for each, with no addresses or search operators.
Answer as {"confirming": ["..."], "disproving": ["..."]}."""


class _Queries(BaseModel):
    confirming: list[str]
    disproving: list[str]


def usable_query(text: str) -> str:
    """Plain words, or "". A query is shown in the result, where it must not pass for a quote."""
    query = one_line(_QUOTATION_MARKS.sub(" ", text))
    is_short = len(query) <= MAX_CHARACTERS and len(query.split()) <= MAX_WORDS
    return query if is_short and query.isprintable() and not _ADDRESS.search(query) else ""


def query_about(statement: Statement, text: str) -> str:
    query, language = usable_query(text), statement.language
    return query if stems(query, language) & stems(statement.text, language) else ""


class QueryWriter:
    """Writes the web finder's queries. As the finder after it, it reports its own failures."""

    def __init__(self, assistant: Assistant, local: Callable[[Statement], Iterable[str]]) -> None:
        self._assistant = assistant
        self._local = local
        self._warnings: dict[Statement, str] = {}

    def __call__(self, statement: Statement) -> Iterator[str]:
        """The claim itself is always searched first, and the local queries are the reserve."""
        local, seen = iter(self._local(statement)), set()
        for query in chain(islice(local, 1), self._written(statement), local):
            if (bag := frozenset(words(query))) not in seen:
                seen.add(bag)
                yield query

    def find(self, case: Case) -> Iterator[Haul]:
        if reason := self._warnings.pop(case.statement, ""):
            yield Haul(warnings=(f"The queries were written without the LLM. {reason}",))

    def _written(self, statement: Statement) -> Iterator[str]:
        data = {
            "claim": statement.text,
            "speaker": statement.speaker,
            "date": str(statement.claim_date or ""),
        }
        try:
            answer = self._assistant.ask(_INSTRUCTIONS, data, _Queries)
        except UnavailableError as error:
            self._warnings[statement] = error.message
            return
        in_turns = chain(*zip_longest(answer.disproving, answer.confirming, fillvalue=""))
        queries = list(
            islice(filter(None, (query_about(statement, q) for q in in_turns)), MAX_QUERIES)
        )
        if not queries:
            self._warnings[statement] = "None of its queries was about the claim."
        yield from queries
