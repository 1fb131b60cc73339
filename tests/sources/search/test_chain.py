from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from accounts import pauses
from accounts.models import OPERATOR
from sources.search import metering
from sources.search.chain import Searcher, configured_providers
from sources.search.errors import NotCalledError
from sources.search.models import CachedSearch, ProviderState, ProviderUsage
from sources.search.types import Query, Service
from tests.support.web import Answer

pytestmark = pytest.mark.django_db

QUERIES = [Query("harbour dredged"), Query("harbour spring"), Query("harbour metres")]


@pytest.fixture(autouse=True)
def _patient(settings):
    settings.VERIFACT_SEARCH_SECONDS = 30


def search(queries=QUERIES, **options):
    """As a new check in any worker would."""
    return Searcher(configured_providers(), **options).search(queries)


def usage(name):
    return ProviderUsage.objects.values_list("calls", "failures", "cache_hits").get(provider=name)


def test_later_providers_are_not_called_while_the_first_answers(web, story):
    web.use("tavily", "brave", "duckduckgo")
    results = search()
    assert (list(results.hits), results.failures) == (QUERIES, [])
    assert (usage("tavily"), web.brave.queries, web.duckduckgo.queries) == ((3, 0, 0), [], [])


def test_the_chain_falls_through_and_names_each_failure(web, story):
    web.use("tavily", "brave", "duckduckgo")
    web.tavily.answer, web.brave.answer = web.tavily.OUT_OF_QUOTA, Answer(503)
    results = search()
    assert list(results.hits) == QUERIES
    assert [failure.split()[0] for failure in results.failures] == ["Tavily", "Brave"]
    assert (usage("tavily"), usage("brave")) == ((1, 1, 0), (2, 2, 0))


def test_wikipedia_is_asked_beside_the_chain_and_takes_over_when_it_fails(web, story):
    web.use("wikipedia", "duckduckgo", VERIFACT_SEARCH_CACHE_HOURS=0)
    search()
    assert (len(web.wikipedia.queries), len(web.duckduckgo.queries)) == (1, 3)
    web.duckduckgo.answer = Answer(403)
    assert list(search().hits) == QUERIES


def test_one_hiccup_or_one_refused_query_does_not_lose_the_provider(web, story):
    web.use("searxng")
    web.searxng.first = [Answer(502), Answer(400)]
    assert list(search().hits) == QUERIES[1:]


def test_a_provider_out_of_quota_is_left_alone_until_its_key_changes(web, story, settings):
    web.use("tavily")
    web.tavily.first = [web.tavily.OUT_OF_QUOTA]
    search()
    assert "Tavily is out of quota" in search().failures[0]
    assert len(web.tavily.queries) == 1
    settings.TAVILY_API_KEY = "another"
    assert "refused the key" in search().failures[0]


def test_an_admin_can_end_a_rest(web, story, client, desk_admin):
    web.use("tavily")
    web.tavily.first = [web.tavily.OUT_OF_QUOTA]
    search()
    client.force_login(desk_admin)
    action = {"action": "end_rest", "_selected_action": ["tavily"]}
    client.post(reverse("admin:search_providerstate_changelist"), action)
    assert search().failures == []


def test_a_provider_that_keeps_failing_is_rested_and_then_tried_again(web, story):
    web.use("searxng")
    web.searxng.answer = Answer(500)
    for _ in range(6):
        assert not search().hits
    assert len(web.searxng.queries) == metering.FAILURES_BEFORE_REST
    web.searxng.answer = None
    ProviderState.objects.update(resting_until=timezone.now())
    assert search().failures == []
    assert ProviderState.objects.get().failures_in_a_row == 0


def test_a_short_retry_after_is_waited_for_and_a_long_one_holds_for_everyone(web, story):
    web.use("searxng")
    web.searxng.first = [Answer(429, headers={"Retry-After": "0.5"})]
    assert search(QUERIES[:1]).hits
    assert web.requests[1].at - web.requests[0].at >= 0.5

    web.searxng.first = [Answer(429, headers={"Retry-After": "600"})]
    search(QUERIES[1:2])
    metering.end_rest("searxng", actor=OPERATOR)
    assert not search(QUERIES[1:]).hits
    assert len(web.requests) == 3


def test_searches_are_cached_until_they_expire_or_are_bypassed(web, story):
    web.use("tavily")
    assert search().hits == search().hits
    assert usage("tavily") == (3, 0, 3)
    search(fresh=True)
    CachedSearch.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    search()
    assert usage("tavily") == (9, 0, 3)


@pytest.mark.parametrize("may_store", [False, True])
def test_results_from_brave_are_kept_only_with_storage_rights(web, story, may_store):
    web.use("brave", VERIFACT_BRAVE_MAY_STORE=may_store)
    searcher = Searcher(configured_providers())
    searcher.search(QUERIES[:1])
    ((hit,),) = searcher.search(QUERIES[:1]).hits[QUERIES[0]]
    assert len(web.brave.queries) == 1
    assert CachedSearch.objects.exists() == bool(hit.snippet) == bool(hit.title) == may_store


def test_a_paused_provider_is_passed_over_without_a_warning(web, story):
    web.use("tavily", "brave")
    pauses.set_paused(pauses.provider("tavily"), True, actor=OPERATOR)
    results = search()
    assert (len(results.hits), results.failures, web.tavily.queries) == (3, [], [])


@pytest.mark.django_db(transaction=True)
def test_workers_share_one_rate(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(metering.timezone, "now", lambda: now)
    waits = []
    monkeypatch.setattr(metering, "sleep", waits.append)
    service = Service("any", "Any", per_minute=12, burst=3, patience=59)

    def worker(_):
        try:
            metering.take_turn(service)
        except NotCalledError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(4) as workers:
        assert sum(workers.map(worker, range(16))) == 12
    assert sorted(filter(None, waits)) == [6, 12, 18, 24, 30, 36, 42, 48, 54]
    assert usage("any") == (12, 0, 0)
