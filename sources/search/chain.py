"""Ask the providers in order, each query going to the first that answers."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial

from django.conf import settings

from sources.search import cache, metering
from sources.search.errors import BadQueryError, NotCalledError, ProviderError
from sources.search.providers.brave import Brave
from sources.search.providers.duckduckgo import DuckDuckGo
from sources.search.providers.searxng import Searxng
from sources.search.providers.tavily import Tavily
from sources.search.providers.wikipedia import Wikipedia
from sources.search.types import Hit, Provider, Query
from verifact.net.background import in_background

PROVIDERS: dict[str, Callable[[], Provider]] = {
    "tavily": Tavily,
    "brave": Brave,
    "searxng": Searxng,
    "duckduckgo": DuckDuckGo,
    "wikipedia": Wikipedia,
}

CALLS_AT_ONCE = 3
ATTEMPTS = 2
RETRY_PAUSE_SECONDS = 0.3
SET_ASIDE_SECONDS = 30.0
SUPPLEMENT_QUERIES = 1
"""How many of each batch also go to a supplement, when the chain has answered them."""


def configured_providers() -> list[Provider]:
    return [PROVIDERS[name]() for name in settings.VERIFACT_SEARCH]


@dataclass
class Results:
    hits: dict[Query, list[list[Hit]]] = field(default_factory=dict)
    """For each query that was answered, one list from each provider that answered it."""
    failures: list[str] = field(default_factory=list)


class Searcher:
    """Serves one check, in one thread. It never pays twice for a query, cacheable or not."""

    def __init__(self, providers: Sequence[Provider], *, fresh: bool = False) -> None:
        self._lines = [_Line(provider, fresh) for provider in providers]

    @property
    def is_switched_off(self) -> bool:
        return not self._open_lines()

    def search(self, queries: Sequence[Query]) -> Results:
        results = Results()
        chained: set[Query] = set()
        for line in sorted(self._open_lines(), key=lambda line: line.provider.is_supplement):
            first = queries[:SUPPLEMENT_QUERIES] if line.provider.is_supplement else []
            wanted = [query for query in queries if query in first or query not in chained]
            answers, failure = line.ask(wanted)
            for query, hits in answers.items():
                results.hits.setdefault(query, []).append(hits)
            chained.update(answers)
            if failure:
                results.failures.append(failure)
        return results

    def _open_lines(self) -> list["_Line"]:
        if settings.VERIFACT_OFFLINE:
            return []
        return [line for line in self._lines if not metering.is_paused(line.provider.service)]


class _Line:
    """One check's dealings with one provider. Only the calls themselves run in other threads."""

    def __init__(self, provider: Provider, fresh: bool) -> None:
        self.provider = provider
        self._fresh = fresh
        self._known: dict[Query, list[Hit]] = {}
        self._is_proven: bool | None = None
        self._failure = ""
        self._set_aside_until = 0.0

    def ask(self, queries: Sequence[Query]) -> tuple[dict[Query, list[Hit]], str]:
        """The answers, and why any are missing."""
        worded = {query: replace(query, text=self.provider.wording(query)) for query in queries}
        worded = {query: wording for query, wording in worded.items() if wording.text}
        self._fetch([q for q in dict.fromkeys(worded.values()) if not self._recall(q)])
        answers = {query: self._known[w] for query, w in worded.items() if w in self._known}
        return answers, self._failure if len(answers) < len(worded) else ""

    def _recall(self, query: Query) -> bool:
        may_be_cached = query not in self._known and not self._fresh
        if may_be_cached and (hits := cache.recall(self.provider, query)) is not None:
            metering.count(self.provider.service, "cache_hits")
            self._known[query] = hits
        return query in self._known

    def _fetch(self, waiting: list[Query]) -> None:
        tries: Counter[Query] = Counter()
        while waiting and time.monotonic() >= self._set_aside_until:
            if self._is_proven is None:
                self._is_proven = metering.has_just_answered(self.provider.service)
            # One call goes ahead alone, so that a dead provider is not called three times over.
            errors = self._call(waiting[: CALLS_AT_ONCE if self._is_proven else 1])
            for query, error in errors.items():
                self._failure = error.message
                tries[query] += 1
                if isinstance(error, BadQueryError):
                    waiting.remove(query)
                elif tries[query] >= ATTEMPTS or not error.is_worth_retrying:
                    self._set_aside_until = time.monotonic() + SET_ASIDE_SECONDS
                else:
                    time.sleep(RETRY_PAUSE_SECONDS)
            self._is_proven = not errors
            waiting = [query for query in waiting if query not in self._known]

    def _call(self, queries: Sequence[Query]) -> dict[Query, ProviderError]:
        service = self.provider.service
        calls: dict[Query, Future[list[Hit]]] = {}
        errors: dict[Query, ProviderError] = {}
        for query in queries:
            try:
                metering.take_turn(service, unless=partial(_any_failed, calls))
            except NotCalledError as error:
                if not _any_failed(calls):
                    errors[query] = error
                break
            calls[query] = in_background(partial(self.provider.search, query))
        for query, call in calls.items():
            try:
                self._keep(query, call.result())
            except ProviderError as error:
                metering.record_failure(service, error)
                errors[query] = error
            else:
                metering.record_success(service)
        return errors

    def _keep(self, query: Query, hits: list[Hit]) -> None:
        self._known[query] = hits if self.provider.may_store else [Hit(hit.url) for hit in hits]
        cache.remember(self.provider, query, hits)


def _any_failed(calls: dict[Query, Future[list[Hit]]]) -> bool:
    return any(call.done() and call.exception() for call in calls.values())
