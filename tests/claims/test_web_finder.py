import threading
import time

import pytest

from accounts import pauses
from accounts.models import OPERATOR
from claims.finders.supplied import SuppliedFinder
from claims.finders.web import SWITCHED_OFF, WebFinder
from claims.options import CheckOptions
from claims.pipeline import check_claim
from claims.types import Judgement, Label, MethodOptions
from evidence.models import Snapshot
from evidence.types import (
    Excerpt,
    Findings,
    Origin,
    Reading,
    SourceText,
    Stance,
    StanceProbabilities,
    Statement,
)
from tests.support.web import Answer, Fault
from verifact.errors import SearchUnavailableError

pytestmark = pytest.mark.django_db

CLAIM = Statement("The harbour was dredged to nine metres.")
AGREES = "Port records confirm that the harbour was dredged to nine metres."
CHATS = "The harbour is a pleasant place for an evening walk."


class WordMethod:
    """Takes the word "confirm" for support, so that these tests need no model."""

    def read(self, statement, sources):
        sure = StanceProbabilities(1, 0, 0)
        return Findings(
            tuple(
                Reading(
                    Excerpt(source, 0, len(source.text)), Stance.SUPPORTS, sure, voice=source.id
                )
                for source in sources
                if "confirm" in source.text
            )
        )

    def decide(self, statement, findings):
        label = Label.SUPPORTED if findings.readings else Label.NOT_ENOUGH_EVIDENCE
        return Judgement(label, 0.9, {label: 0.9}, 0, "", findings.readings)


def ten_queries(statement):
    return [f"harbour {number}" for number in range(10)]


def finder(**options):
    return WebFinder(CheckOptions(**options), write_queries=ten_queries)


def check(*finders, statement=CLAIM):
    return check_claim(statement, method=WordMethod(), finders=finders or [finder()])


def urls(haul):
    return sorted(source.url for source in haul.sources)


@pytest.fixture(autouse=True)
def _online(web, monkeypatch):
    web.use("searxng", VERIFACT_SEARCH_SECONDS=30, VERIFACT_PAGE_SECONDS=30)
    monkeypatch.setattr("claims.finders.web.PATIENCE_SECONDS", 30)
    monkeypatch.setattr("sources.fetching.download.RETRY_PAUSES", (0, 0))


def test_searching_stops_once_the_claim_is_settled(web):
    pages = [web.add_page("/a", AGREES, host=host) for host in (2, 3)]
    outcome = check()
    assert urls(outcome.gathered) == [page.url for page in pages]
    assert list(outcome.gathered.queries) == web.searxng.queries == ["harbour 0", "harbour 1"]
    assert bytes(Snapshot.objects.get(url=pages[0].url).original) == pages[0].body.encode()


def test_an_unsettled_claim_spends_every_query_and_fetches_each_page_once(web):
    page = web.add_page("/a", CHATS)
    outcome = check()
    assert (outcome.judgement.label, len(web.searxng.queries)) == (Label.NOT_ENOUGH_EVIDENCE, 10)
    assert len(web.requests_for(page.url)) == 1


def test_searching_stops_when_new_wordings_find_only_the_same_many_pages(web):
    web.searxng.results = [web.add_page("/a", CHATS, host=host) for host in range(2, 8)]
    assert len(check(finder(max_results=6)).gathered.sources) == 6
    assert len(web.searxng.queries) == 5


def test_the_reference_method_spends_every_query_before_it_reads(web):
    for host in (2, 3):
        web.add_page("/a", AGREES, host=host)
    check(finder(method=MethodOptions("reference")))
    assert len(web.searxng.queries) == 10


def test_thin_evidence_is_skimmed_during_the_next_search_and_read_in_full_once(web):
    calls = []

    class Skimming(WordMethod):
        def skim(self, statement, sources):
            calls.append(("skim", threading.current_thread() is threading.main_thread()))
            return super().read(statement, sources)

        def read(self, statement, sources):
            calls.append(("read", True))
            return super().read(statement, sources)

    web.add_page("/a", AGREES)
    check_claim(CLAIM, method=Skimming(), finders=[finder()])
    assert set(calls[:-1]) == {("skim", False)}
    assert calls[-1] == ("read", True)


def test_no_search_is_spent_on_a_claim_that_the_library_settled(web):
    check(SuppliedFinder([SourceText("1", AGREES), SourceText("2", AGREES)]), finder())
    assert not web.requests


def test_claims_of_one_document_share_searches_and_pages_without_any_cache(web, settings):
    settings.VERIFACT_SEARCH_CACHE_HOURS = settings.VERIFACT_PAGE_CACHE_HOURS = 0
    web.add_page("/a", CHATS)
    shared = finder()
    first = check(shared)
    requests = len(web.requests)
    assert check(shared).gathered.sources == first.gathered.sources
    assert len(web.requests) == requests


def test_max_results_counts_distinct_pages(web):
    pages = [web.add_page(f"/{number}", CHATS) for number in range(3)]
    addresses = [pages[0].url, f"{pages[0].url}/?utm_source=feed", pages[1].url, pages[2].url]
    web.searxng.answer = Answer(json={"results": [{"url": url} for url in addresses]})
    assert urls(check(finder(max_results=2)).gathered) == [pages[0].url, pages[1].url]


def test_an_outage_fails_the_check_unless_the_library_decides(web):
    web.searxng.answer = Answer(503)
    with pytest.raises(SearchUnavailableError, match="SearXNG answered HTTP 503"):
        check()
    assert len(web.searxng.queries) == 2
    outcome = check(SuppliedFinder([SourceText("1", AGREES)]), finder())
    assert outcome.judgement.label is Label.SUPPORTED
    assert "SearXNG" in outcome.gathered.warnings[0]


def test_a_provider_that_fails_while_another_answers_is_only_a_warning(web):
    web.use("tavily", "searxng")
    web.tavily.answer = web.tavily.OUT_OF_QUOTA
    outcome = check()
    assert outcome.judgement.label is Label.NOT_ENOUGH_EVIDENCE
    assert outcome.gathered.warnings == ("Tavily is out of quota: its plan's credits are used up.",)


@pytest.mark.parametrize("way", ["offline", "none", "paused"])
def test_search_switched_off_is_no_failure(web, settings, way):
    settings.VERIFACT_OFFLINE = way == "offline"
    settings.VERIFACT_SEARCH = [] if way == "none" else ["searxng"]
    pauses.set_paused(pauses.provider("searxng"), way == "paused", actor=OPERATOR)
    assert check().gathered.warnings == (SWITCHED_OFF,)
    assert not web.requests


def test_the_snippet_stands_in_for_a_page_that_cannot_be_read(web):
    page = web.add_page("/a", AGREES, status=403)
    gathered = check().gathered
    (source,) = gathered.sources
    assert (source.origin, source.text, source.url) == (Origin.SNIPPET, AGREES, page.url)
    assert "403" in gathered.warnings[0]
    assert "snippet" in gathered.warnings[1]


def test_leads_whose_pages_are_all_down_are_an_outage(web):
    web.use("brave")
    web.add_page("/a", AGREES, status=503)
    with pytest.raises(SearchUnavailableError, match="could be fetched"):
        check()
    assert not Snapshot.objects.filter(origin=Origin.SNIPPET).exists()


def test_domain_lists_limit_results_and_redirects(web):
    wanted, other = (web.add_page("/a", CHATS, host=host) for host in (2, 3))
    web.add_page("/link", CHATS, host=2, status=302, headers={"Location": other.url})
    assert urls(check(finder(block_domains=("127.0.0.3",))).gathered) == [wanted.url]
    assert not web.requests_for(other.url)
    assert urls(check(finder(allow_domains=("127.0.0.2",))).gathered) == [wanted.url]


def test_the_submitted_article_is_no_evidence_under_any_address(web):
    own = web.add_page("/a", AGREES)
    web.add_page("/short", AGREES, host=3, status=301, headers={"Location": own.url})
    statement = Statement(CLAIM.text, context_url=f"{own.url}?utm_medium=mail")
    assert check(statement=statement).gathered.sources == ()


def test_credibility_follows_the_host_that_served_the_page(web):
    page = web.add_page("/a", CHATS, head='<link rel="canonical" href="https://reuters.com/a">')
    web.add_page("/go", CHATS, host=3, status=302, headers={"Location": page.url})
    assert [source.credibility.domain for source in check().gathered.sources] == ["127.0.0.2"]


def test_a_slow_page_does_not_hold_up_the_next_round_and_is_still_read(web, monkeypatch):
    monkeypatch.setattr("claims.finders.web.PATIENCE_SECONDS", 0.05)

    def after_the_last_search(request):
        deadline = time.monotonic() + 20
        while len(web.searxng.queries) < 10 and time.monotonic() < deadline:
            time.sleep(0.02)
        return page if len(web.searxng.queries) == 10 else Answer(404)

    page = web.add_page("/slow", AGREES)
    web.route("GET", "/slow", after_the_last_search, host=2)
    assert [source.origin for source in check().gathered.sources] == [Origin.WEB]


def test_four_bad_pages_cost_only_themselves(web, settings):
    settings.VERIFACT_PAGE_SECONDS = 5
    for host, fault in enumerate([Fault.HANG, Fault.DRIP, Fault.HUGE, Fault.LOOP], 2):
        web.add_page("/bad", CHATS, host=host, fault=fault, snippet="")
    good = [web.add_page("/good", AGREES, host=host).url for host in range(6, 12)]
    gathered = check(finder(max_results=10)).gathered
    assert (urls(gathered), len(gathered.warnings)) == (sorted(good), 4)


def test_searching_and_reading_can_be_asked_for_separately(web):
    listed, unlisted = web.add_page("/a", CHATS), web.add_page("/b", AGREES, listed=False)
    tool = finder(block_domains=("127.0.0.3",))
    haul = tool.search(CLAIM, ["harbour hamn"], language="sv")
    assert (urls(haul), haul.queries) == ([listed.url], ("harbour hamn",))
    assert web.requests[0].params["language"] == "sv"
    assert urls(tool.read(CLAIM, unlisted.url)) == [unlisted.url]
    for url in (web.url("/gone", host=2), web.url("/a", host=3), "not an address"):
        haul = tool.read(CLAIM, url)
        assert (haul.sources, len(haul.warnings), haul.outage) == ((), 1, "")
