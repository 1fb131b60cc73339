"""Evidence from the web: search, fetch, and keep what was read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from claims.case import Case, Haul
from claims.multilingual.translating import EnglishQueries, english_queries
from claims.options import CheckOptions
from claims.queries import write_queries as default_queries
from claims.stages import Stage
from evidence.snapshots import as_source, store_snapshot
from evidence.types import Origin, SourceText, Statement
from sources.addresses import domain_pattern, host_of, is_within, normalise_url, page_key
from sources.fetching.errors import PageExcludedError
from sources.fetching.pages import PageRequest, as_they_arrive
from sources.search.chain import Searcher, configured_providers
from sources.search.types import Hit, Query
from sources.types import Document
from verifact.errors import InvalidInputError, UnavailableError, VeriFactError

ROUNDS = (2, 3, 5)
"""Queries spent before each look at whether the claim is settled."""
ENOUGH_PAGES = 6
"""With this many in hand, a round of new wordings that adds none ends the search."""
PATIENCE_SECONDS = 2.0
"""How long a slow page may hold up the next round. It is still read when it arrives."""
MIN_SNIPPET_CHARACTERS = 30
MAX_PAGES_NAMED = 5

SWITCHED_OFF = "Web search is switched off, so the library alone was searched."


@dataclass
class _Trail:
    """One claim's progress."""

    statement: Statement
    leads: dict[str, Hit] = field(default_factory=dict)
    collected: set[str] = field(default_factory=set)
    was_searched: bool = False
    has_sources: bool = False
    search_failures: list[str] = field(default_factory=list)
    page_failures: dict[str, VeriFactError] = field(default_factory=dict)
    snippets: int = 0


class WebFinder:
    """One finder serves all claims of a check, so that they share searches and pages."""

    def __init__(
        self,
        options: CheckOptions,
        *,
        write_queries: Callable[[Statement], Iterable[str]] = default_queries,
        write_english: Callable[[Statement], EnglishQueries] = english_queries,
        fresh: bool = False,
    ) -> None:
        """With `fresh`, cached searches and pages are passed over, as a recheck needs."""
        self._limit = options.max_results
        self._allowed = tuple(map(domain_pattern, options.allow_domains))
        self._blocked = tuple(map(domain_pattern, options.block_domains))
        self._write_queries = write_queries
        self._write_english = write_english
        self._is_reference = options.method.name == "reference"
        self._fresh = fresh
        self._searcher = Searcher(configured_providers(), fresh=fresh)
        self._requests: dict[str, PageRequest] = {}
        self._read: dict[str, SourceText | VeriFactError] = {}

    def find(self, case: Case) -> Iterator[Haul]:
        if self._searcher.is_switched_off:
            yield Haul(warnings=(SWITCHED_OFF,))
            return
        trail = _Trail(case.statement)
        queries = iter(self._write_queries(case.statement))
        owes_english = not self._is_reference and case.statement.language != "en"
        # The reference method spends all its queries before it reads anything.
        for size in (sum(ROUNDS),) if self._is_reference else ROUNDS:
            if not self._is_reference and case.is_settled:
                break
            if not (batch := list(islice(queries, size))):
                break
            case.report(Stage.SEARCHING)
            if trail.has_sources:
                case.read_ahead()
            known = set(trail.leads)
            answered = self._look_up(trail, batch, case.statement.language)
            if not answered:
                break
            if owes_english:
                owes_english = False
                english = self._write_english(case.statement)
                answered += self._look_up(trail, english.queries, "en") if english.queries else ()
                yield Haul(warnings=english.warnings)
            new = [self._requests[k] for k in trail.leads if k in self._requests.keys() - known]
            # Each page is stored while the next one's text is being extracted.
            for _ in as_they_arrive(new, PATIENCE_SECONDS):
                self._keep_arrivals()
            yield Haul(sources=self._collect(trail, waits=False), queries=answered)
            if len(trail.leads) == len(known) >= ENOUGH_PAGES:
                break
        yield self._conclude(trail)

    def search(self, statement: Statement, queries: Sequence[str], *, language: str = "") -> Haul:
        """Spend all of `queries`, which are in `language` if not the claim's, and read the hits."""
        if self._searcher.is_switched_off:
            return Haul(warnings=(SWITCHED_OFF,))
        trail = _Trail(statement)
        answered = self._look_up(trail, queries, language or statement.language)
        return replace(self._conclude(trail), queries=answered)

    def read(self, statement: Statement, url: str) -> Haul:
        """One page, under the check's own rules. If it cannot be had, a warning says why."""
        try:
            url = normalise_url(url)
        except InvalidInputError as error:
            return Haul(warnings=(error.message,))
        if not self._admits(statement, url):
            return Haul(warnings=(f"{url} may not be used as evidence in this check.",))
        trail = _Trail(statement)
        self._follow(trail, Hit(url))
        return replace(self._conclude(trail), outage="")

    def _look_up(self, trail: _Trail, texts: Sequence[str], language: str) -> tuple[str, ...]:
        """Start fetching what the queries find. Returns those that were answered."""
        # A few more are asked for where some may have to be left out.
        spare = bool(trail.statement.context_url) + 5 * bool(self._allowed or self._blocked)
        queries = [
            Query(text, language, self._limit + spare, self._allowed, self._blocked)
            for text in texts
        ]
        results = self._searcher.search(queries)
        trail.search_failures += results.failures
        trail.was_searched |= bool(results.hits)
        for query in queries:
            for hits in results.hits.get(query, ()):
                for hit in self._best(trail.statement, hits):
                    self._follow(trail, hit)
        return tuple(query.text for query in queries if query in results.hits)

    def _best(self, statement: Statement, hits: Sequence[Hit]) -> list[Hit]:
        distinct: dict[str, Hit] = {}
        for hit in hits:
            if self._admits(statement, hit.url):
                distinct.setdefault(page_key(hit.url), hit)
        return list(distinct.values())[: self._limit]

    def _admits(self, statement: Statement, url: str) -> bool:
        is_own = bool(statement.context_url) and page_key(url) == page_key(statement.context_url)
        is_allowed = not self._allowed or is_within(url, self._allowed)
        return is_allowed and not is_own and not is_within(url, self._blocked)

    def _follow(self, trail: _Trail, hit: Hit) -> None:
        key = page_key(hit.url)
        trail.leads.setdefault(key, hit)
        if key not in self._requests and key not in self._read:
            self._requests[key] = PageRequest(
                hit.url, fresh=self._fresh, admits=lambda url: not is_within(url, self._blocked)
            )

    def _collect(self, trail: _Trail, *, waits: bool) -> tuple[SourceText, ...]:
        sources, statement = [], trail.statement
        for key, hit in trail.leads.items():
            is_ready = waits or key in self._read or self._requests[key].is_done
            if key in trail.collected or not is_ready:
                continue
            trail.collected.add(key)
            page = self._page(key)
            if isinstance(page, VeriFactError):
                trail.page_failures[hit.url] = page
                sources += self._snippet(trail, hit, page)
            elif self._admits(statement, page.url) and page.text != statement.context_text:
                sources.append(page)
        trail.has_sources |= bool(sources)
        return tuple(sources)

    def _keep_arrivals(self) -> None:
        for key in [key for key, request in self._requests.items() if request.is_done]:
            self._page(key)

    def _page(self, key: str) -> SourceText | VeriFactError:
        if key not in self._read:
            try:
                document = self._requests.pop(key).document()
                self._read[key] = as_source(store_snapshot(document, origin=Origin.WEB))
            except VeriFactError as error:
                self._read[key] = error
        return self._read[key]

    def _snippet(self, trail: _Trail, hit: Hit, error: VeriFactError) -> list[SourceText]:
        if len(hit.snippet) < MIN_SNIPPET_CHARACTERS or isinstance(error, PageExcludedError):
            return []
        trail.snippets += 1
        document = Document(
            hit.snippet, hit.url, hit.title, published=hit.published, is_snippet=True
        )
        return [as_source(store_snapshot(document, origin=Origin.SNIPPET))]

    def _conclude(self, trail: _Trail) -> Haul:
        sources = self._collect(trail, waits=True)
        warnings = (*dict.fromkeys(trail.search_failures), *_page_warnings(trail))
        is_empty = trail.was_searched and not trail.has_sources
        may_change = is_empty or bool(trail.search_failures) or _met_an_outage(trail)
        return Haul(sources, warnings=warnings, outage=_outage(trail), is_worth_retrying=may_change)


def _page_warnings(trail: _Trail) -> Iterator[str]:
    failures = list(trail.page_failures.items())
    for url, error in failures[:MAX_PAGES_NAMED]:
        yield f"{url} could not be read. {error.message}"
    if others := failures[MAX_PAGES_NAMED:]:
        hosts = ", ".join(dict.fromkeys(host_of(url) for url, _ in others))
        yield f"Other pages could not be read at {hosts}."
    if trail.snippets:
        pages = "1 page" if trail.snippets == 1 else f"{trail.snippets} pages"
        yield f"The search snippet was used for {pages} that could not be read."


def _outage(trail: _Trail) -> str:
    if not trail.was_searched:
        return " ".join(dict.fromkeys(trail.search_failures))
    if not trail.has_sources and _met_an_outage(trail):
        return "The search found pages, but none of them could be fetched."
    return ""


def _met_an_outage(trail: _Trail) -> bool:
    return any(isinstance(error, UnavailableError) for error in trail.page_failures.values())
