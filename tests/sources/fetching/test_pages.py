from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from sources.fetching import download, hosts
from sources.fetching.errors import PageGoneError, PageRefusedError, PageUnavailableError
from sources.fetching.models import CachedPage
from sources.fetching.pages import PageRequest, read_url
from tests.support.web import Answer, Fault
from tests.support.web.pdf import pdf_of
from verifact.errors import InvalidInputError, UnreadableError

TEXT = "The harbour was dredged to nine metres in the spring."


@pytest.fixture(autouse=True)
def _online(db, web, monkeypatch):
    web.use(VERIFACT_CONTACT="desk@example.org", VERIFACT_PAGE_SECONDS=30)
    monkeypatch.setattr(download, "RETRY_PAUSES", (0.01, 0.01))
    monkeypatch.setattr(hosts, "GAP_SECONDS", 0.01)


def test_the_address_is_that_of_the_host_that_served_the_page(web):
    page = web.add_page("/story", TEXT, host=3)
    link = web.route("GET", "/r", Answer(301, headers={"Location": page.url}), host=2)
    document = read_url(f"{link}?utm_source=mail#top")
    assert (document.url, document.text) == (page.url, TEXT)
    assert document.original == page.body.encode()
    assert web.requests[-1].headers["User-Agent"].endswith("(desk@example.org)")


def test_a_pdf_is_read(web):
    page = web.add_page("/a.pdf", body=pdf_of([TEXT]), media_type="application/pdf")
    assert read_url(page.url).text == TEXT


@pytest.mark.parametrize(
    ("status", "error", "requests"),
    [
        (404, PageGoneError, 1),
        (410, PageGoneError, 1),
        (403, PageRefusedError, 1),
        (429, PageUnavailableError, 3),
        (503, PageUnavailableError, 3),
    ],
)
def test_only_passing_failures_are_retried_and_twice(web, status, error, requests):
    page = web.add_page("/a", TEXT, status=status)
    with pytest.raises(error, match=str(status)):
        read_url(page.url)
    assert len(web.requests_for(page.url)) == requests


def test_retry_after_is_waited_for(web):
    page = web.add_page("/a", TEXT, first=[Answer(429, headers={"Retry-After": "0.4"})])
    assert read_url(page.url).text == TEXT
    first, second = web.requests_for(page.url)
    assert second.at - first.at >= 0.4


def test_a_long_retry_after_holds_for_the_whole_site(web):
    busy = web.add_page("/a", TEXT, status=429, headers={"Retry-After": "600"})
    other = web.add_page("/b", TEXT)
    for page in (busy, other):
        with pytest.raises(PageUnavailableError):
            read_url(page.url)
    assert [request.path for request in web.requests] == ["/robots.txt", "/a"]


@pytest.mark.parametrize("fault", [Fault.HANG, Fault.DRIP, Fault.CUT])
def test_a_slow_or_broken_answer_is_an_outage(web, settings, fault):
    settings.VERIFACT_PAGE_SECONDS = 0.3
    with pytest.raises(PageUnavailableError):
        read_url(web.add_page("/a", TEXT, fault=fault).url)


@pytest.mark.parametrize(
    ("fault", "reason"), [(Fault.HUGE, "large"), (Fault.BOMB, "large"), (Fault.LOOP, "redirects")]
)
def test_size_and_redirects_are_capped(web, fault, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_url(web.add_page("/a", TEXT, fault=fault).url)


@pytest.mark.parametrize(
    ("rules", "is_allowed"),
    [
        ("User-agent: *\nDisallow: /news/", False),
        ("User-agent: *\nDisallow: /news/\nAllow: /news/a", True),
        ("User-agent: *\nDisallow: /*.html$", False),
        ("User-agent: *\nDisallow: /news\nAllow: /news", True),
        ("User-agent: *\nDisallow: /\n\nUser-agent: verifact\nDisallow: /other", True),
        (
            "\ufeffUser-agent: VeriFact\nDisallow: /x\n\nUser-agent: VeriFact\nDisallow: /news",
            False,
        ),
    ],
)
def test_robots_rules(web, rules, is_allowed):
    web.set_robots(rules)
    page = web.add_page("/news/a.html", TEXT)
    if is_allowed:
        assert read_url(page.url).text == TEXT
    else:
        with pytest.raises(PageRefusedError, match="robots"):
            read_url(page.url)
        assert not web.requests_for(page.url)


def test_a_forbidden_robots_file_allows_everything_and_a_failing_one_nothing(web):
    web.set_robots(status=403, host=2)
    web.set_robots(status=500, host=3)
    assert read_url(web.add_page("/a", TEXT, host=2).url).text == TEXT
    with pytest.raises(PageUnavailableError, match="robots"):
        read_url(web.add_page("/a", TEXT, host=3).url)


def test_robots_rules_hold_after_a_redirect(web):
    web.set_robots("User-agent: *\nDisallow: /", host=3)
    page = web.add_page("/a", TEXT, host=3)
    with pytest.raises(PageRefusedError):
        read_url(web.route("GET", "/r", Answer(302, headers={"Location": page.url})))


def test_one_site_gets_two_requests_at_a_time_and_one_for_its_rules(web, monkeypatch):
    monkeypatch.setattr(hosts, "STALLED_SECONDS", 30)
    pages = [web.add_page(f"/{number}", TEXT, delay=0.2) for number in range(6)]
    requests = [PageRequest(page.url) for page in pages]
    assert [request.document().text for request in requests] == [TEXT] * 6
    rules, *fetches = web.requests
    assert (rules.path, len(fetches)) == ("/robots.txt", 6)
    assert all(later.at - earlier.at >= 0.2 for earlier, later in pairwise(fetches[::2]))


def test_hanging_pages_do_not_block_their_site(web, monkeypatch):
    monkeypatch.setattr(hosts, "STALLED_SECONDS", 0.1)
    hanging = [PageRequest(web.add_page(f"/{n}", fault=Fault.HANG).url) for n in range(2)]
    assert read_url(web.add_page("/good", TEXT).url).text == TEXT
    assert not any(request.is_done for request in hanging)


def test_a_host_that_is_not_listed_gets_no_request_even_by_redirect(web, settings):
    settings.VERIFACT_FETCH_ALLOW = ["127.0.0.2"]
    unlisted = web.add_page("/a", TEXT, host=3)
    link = web.route("GET", "/r", Answer(302, headers={"Location": unlisted.url}), host=2)
    for url in (unlisted.url, link):
        with pytest.raises(PageRefusedError, match="VERIFACT_FETCH_ALLOW"):
            read_url(url)
    assert not any(request.url.startswith(web.url(host=3)) for request in web.requests)


def test_the_cache_serves_until_it_expires_or_is_bypassed(web):
    page = web.add_page("/a", TEXT)
    first = read_url(page.url)
    page.write("The harbour was dredged to ten metres.")
    assert read_url(page.url) == first
    assert "ten" in read_url(page.url, fresh=True).text
    page.write("The harbour was dredged to eleven metres.")
    assert "ten" in read_url(page.url).text
    CachedPage.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert "eleven" in read_url(page.url).text


def test_a_page_that_is_gone_or_says_no_store_is_not_kept(web):
    page = web.add_page("/a", TEXT)
    read_url(page.url)
    page.status = 410
    with pytest.raises(PageGoneError):
        read_url(page.url, fresh=True)
    read_url(web.add_page("/b", TEXT, headers={"Cache-Control": "no-store"}).url)
    assert not CachedPage.objects.exists()


def test_nothing_is_fetched_offline_or_from_another_scheme(web, settings):
    with pytest.raises(InvalidInputError, match="http"):
        read_url("file:///notes.txt")
    settings.VERIFACT_OFFLINE = True
    with pytest.raises(PageRefusedError, match="VERIFACT_OFFLINE"):
        read_url(web.add_page("/a", TEXT).url)
    assert not web.requests
