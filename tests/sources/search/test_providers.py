"""The contract that every provider keeps, then what is particular to each."""

from dataclasses import replace
from datetime import date

import pytest

from sources.search.chain import PROVIDERS
from sources.search.errors import (
    BadKeyError,
    NoAnswerError,
    ProviderError,
    QuotaError,
    SlowDownError,
)
from sources.search.types import Query
from tests.support.web import Answer, Fault

every_provider = pytest.mark.parametrize("name", PROVIDERS)
over_http = pytest.mark.parametrize("name", [name for name in PROVIDERS if name != "duckduckgo"])


@pytest.fixture
def search(web):
    def run(name, text="harbour dredged", settings=None, **details):
        web.use(name, **{"VERIFACT_SEARCH_SECONDS": 30} | (settings or {}))
        provider, query = PROVIDERS[name](), Query(text, **details)
        return provider.search(replace(query, text=provider.wording(query)))

    return run


@every_provider
def test_a_hit_has_an_address_a_title_and_a_plain_snippet(search, story, name):
    (hit,) = search(name)
    assert (hit.url, hit.title, hit.snippet) == (story.url, story.title, story.text)
    assert hit.published == (None if name in {"duckduckgo", "wikipedia"} else date(2024, 3, 5))


@every_provider
def test_no_match_is_an_empty_list(search, story, name):
    assert search(name, "volcano eruption") == []


@every_provider
def test_a_failure_is_never_an_empty_list(search, web, story, name):
    getattr(web, name).answer = Answer(500)
    with pytest.raises(ProviderError, match=f"(?i){name}"):
        search(name)


@every_provider
def test_a_hang_times_out(search, web, name):
    getattr(web, name).answer = Answer(fault=Fault.HANG)
    with pytest.raises(NoAnswerError):
        search(name, settings={"VERIFACT_SEARCH_SECONDS": 0.2})


@every_provider
def test_a_long_claim_with_operators_is_searched_as_text(search, web, story, name):
    claim = "!! !ddg :fr <3 site:a.example harbour -dredged " + "extraordinarily " * 90
    assert search(name, claim)
    sent = getattr(web, name).queries[0]
    assert not any(word[0] in "!:<-" or "site:" in word for word in sent.split())


@over_http
@pytest.mark.parametrize("body", ["<html>Sign in</html>", "[]", '{"results": 3}'])
def test_a_reply_of_another_shape_is_a_failure(search, web, name, body):
    getattr(web, name).answer = Answer(body=body)
    with pytest.raises(ProviderError):
        search(name)


@over_http
def test_retry_after_is_passed_on(search, web, name):
    getattr(web, name).answer = Answer(429, headers={"Retry-After": "42"})
    with pytest.raises(SlowDownError) as caught:
        search(name)
    assert caught.value.retry_after == 42


@over_http
def test_redirects_are_not_followed(search, web, name):
    getattr(web, name).answer = Answer(302, headers={"Location": web.url("/elsewhere")})
    with pytest.raises(ProviderError):
        search(name)
    assert len(web.requests) == 1


@pytest.mark.parametrize("name", ["tavily", "brave"])
def test_quota_and_a_bad_key_are_told_apart(search, web, name):
    setting = f"{name.upper()}_API_KEY"
    with pytest.raises(BadKeyError, match=setting):
        search(name, settings={setting: "wrong"})
    engine = getattr(web, name)
    engine.answer = engine.OUT_OF_QUOTA
    with pytest.raises(QuotaError, match="quota"):
        search(name)


def test_rows_with_missing_or_odd_fields_are_survived(search, web):
    rows = [
        None,
        {"title": "No address"},
        {"url": "javascript:alert(1)"},
        {"url": "https://a.example/", "title": None, "content": 7, "published_date": "lately"},
        {"url": "https://b.example/", "published_date": "Tue, 05 Mar 2024 10:00:00 GMT"},
    ]
    web.tavily.answer = Answer(json={"results": rows})
    hits = [(hit.url, hit.published) for hit in search("tavily")]
    assert hits == [("https://a.example/", None), ("https://b.example/", date(2024, 3, 5))]


def test_an_allow_list_is_passed_to_the_engines(search, web):
    for name in ("tavily", "brave"):
        search(name, allow_domains=("a.example", "b.example"))
    assert web.requests[0].json()["include_domains"] == ["a.example", "b.example"]
    assert web.brave.queries == ["harbour dredged site:a.example OR site:b.example"]


def test_searxng_with_dead_engines_or_without_json_has_failed(search, web):
    web.searxng.first = [web.searxng.ENGINES_DOWN, Answer(403)]
    with pytest.raises(ProviderError, match="engines"):
        search("searxng")
    with pytest.raises(BadKeyError, match=r"search\.formats"):
        search("searxng")


def test_a_wikipedia_error_arrives_with_status_200(search, web):
    web.wikipedia.answer = Answer(json={"error": {"code": "cirrussearch-too-busy-error"}})
    with pytest.raises(ProviderError, match="too-busy"):
        search("wikipedia")


def test_wikipedia_is_asked_in_the_language_of_the_claim(search, web):
    url = web.route("GET", "/sv/w/api.php", Answer(json={"query": {"search": [{"title": "Ö?"}]}}))
    settings = {"VERIFACT_WIKIPEDIA_URL": web.url("/{language}")}
    (hit,) = search("wikipedia", settings=settings, language="sv")
    assert hit.url == url.replace("w/api.php", "wiki/%C3%96%3F")


def test_duckduckgo_falls_back_on_its_news_search(search, web, story):
    web.duckduckgo.has_only_news = True
    assert [(hit.url, hit.published) for hit in search("duckduckgo")] == [
        (story.url, date(2024, 3, 5))
    ]
