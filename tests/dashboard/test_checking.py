import pytest
from django.db import OperationalError, connection

from accounts import pauses
from accounts.models import OPERATOR, Actor, Channel
from claims.jobs.embedded import EmbeddedWorker
from claims.jobs.lease import Lease
from claims.models import Check
from evidence.library.sample import install_sample_once
from tests.support.records import finished_check

pytestmark = pytest.mark.django_db

READER = Actor(Channel.PAGE)
CLAIM = "The Eiffel Tower was completed in 1889."


@pytest.mark.browser
@pytest.mark.models
def test_a_reader_checks_a_claim_on_a_phone(open_page, live_server):
    install_sample_once()
    page = open_page(viewport={"width": 360, "height": 740})
    requested = []
    page.on("request", lambda request: requested.append(request.url))

    page.goto("/")
    page.get_by_label("A claim, an article or a link").fill(CLAIM)
    page.get_by_role("button", name="Check", exact=True).click()
    page.locator("[aria-current=step]", has_text="Waiting its turn").wait_for()
    worker = EmbeddedWorker()
    worker.start()
    try:
        assert page.locator(".verdict-word").inner_text() == "LIKELY TRUE"
    finally:
        worker.stop()

    page.locator("a.cite").first.click()
    assert "1889" in page.locator(".evidence:target mark").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert all(url.startswith(live_server.url) for url in requested)


@pytest.mark.parametrize(
    ("form", "status", "message"),
    [
        ({"claim": "  "}, 400, "nothing to check"),
        ({"claim": "word " * 50_000}, 413, "limit is 200,000"),
        ({"claim": CLAIM, "claim_date": "soon"}, 400, "valid date"),
    ],
    ids=["empty", "enormous", "date"],
)
def test_bad_input_comes_back_with_the_cause_and_the_text(client, form, status, message):
    response = client.post("/", form)
    assert response.status_code == status
    assert message in response.text
    assert form["claim"] in response.text


def test_readers_are_limited_and_can_be_paused_but_staff_are_not(client, settings, checker):
    settings.VERIFACT_ANONYMOUS_PER_MINUTE = 1
    assert client.post("/", {"claim": CLAIM}).status_code == 302
    refused = client.post("/", {"claim": CLAIM})
    assert (refused.status_code, "Retry-After" in refused) == (429, True)
    pauses.set_paused(pauses.ANONYMOUS_INTAKE, True, actor=OPERATOR)
    assert client.post("/", {"claim": CLAIM}).status_code == 503
    client.force_login(checker)
    assert client.post("/", {"claim": CLAIM}).status_code == 302


def test_a_failure_is_never_shown_as_unverified(client):
    address = client.post("/", {"claim": CLAIM}).url
    Lease.take(Check.objects.get().pk).finish("search_unavailable", "Search unavailable.")
    page = client.get(address).text
    assert "Search unavailable." in page
    assert "UNVERIFIED" not in page


def test_markup_in_claims_and_sources_stays_text(client):
    evidence = [("javascript:alert(1)", "<script>alert(2)</script> opened in 1932.", "supports")]
    check = finished_check("<img src=x> opened in 1932.", evidence, actor=READER)
    response = client.get(f"/checks/{check.public_id}/")
    assert "&lt;script&gt;alert(2)" in response.text
    assert not any(raw in response.text for raw in ("<script>alert", "<img src=x", 'href="javas'))
    assert response["X-Robots-Tag"] == "noindex"


def test_a_link_opens_a_readers_check_but_not_a_partners_or_the_desks(client, partner):
    senders = READER, Actor(Channel.API, partner=partner), OPERATOR
    pages = [client.get(f"/checks/{finished_check(actor=actor).public_id}/") for actor in senders]
    assert [page.status_code for page in pages] == [200, 404, 404]


def test_a_database_outage_is_a_503_that_says_when_to_come_back(client):
    def fail(*_):
        raise OperationalError("too many connections")

    with connection.execute_wrapper(fail):
        page = client.get("/fact-checks/")
    assert (page.status_code, page["Retry-After"]) == (503, "30")
