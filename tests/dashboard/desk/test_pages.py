import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts import pauses
from claims.editorial import triage
from claims.editorial.models import DeskRules, Rating, SavedView
from claims.jobs.lease import Lease
from claims.sent import Sent
from claims.services.submissions import submit
from evidence.snapshots import store_snapshot
from evidence.types import Origin
from sources.types import Document
from tests.support.desk import (
    READER,
    acting,
    sample_everything,
    saved_revision,
    submitted_revision,
    ticket_of,
)
from tests.support.records import AGREEING, finished_check, stored_verdict

pytestmark = pytest.mark.django_db

HTMX = {"headers": {"HX-Request": "true"}}


@pytest.fixture
def client(client, desk_admin):
    client.force_login(desk_admin)
    return client


@pytest.fixture
def claim():
    return stored_verdict().claim


def at(name, claim, *more):
    return reverse(f"desk:{name}", args=[claim.public_id, *more])


def queries_for(client, address):
    client.get(address)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)


@pytest.mark.parametrize("address", ["/desk/", "/desk/?q=bridge&show=all", "/desk/audit/"])
def test_lists_make_a_constant_number_of_queries(client, checker, address):
    def add(numbers):
        for number in numbers:
            claim = stored_verdict(f"Bridge {number} opened.").claim
            triage.assign(actor=acting(checker), claim=claim, user=checker)

    add(range(2))
    few = queries_for(client, address)
    add(range(2, 9))
    assert queries_for(client, address) == few


def test_the_review_makes_no_query_for_each_passage(client):
    rows = [(f"https://site{n}.example/", f"Report {n} dates it.", "supports") for n in range(8)]
    few = stored_verdict("Fares rose.", rows[:2]).claim
    many = stored_verdict("The tunnel flooded.", rows).claim
    counts = [queries_for(client, at("review", each)) for each in (few, many)]
    assert counts[0] == counts[1]


def test_a_hidden_suggestion_shows_nowhere_until_the_checker_has_decided(client):
    sample_everything()
    check = finished_check(actor=READER)
    verdict = check.verdicts.get()
    claim, check_page = verdict.claim, reverse("check", args=[check.public_id])
    giveaway = re.compile(
        r"likely true|tone-support[^>]*>(?!<input)|Read as|label: supported", re.I
    )

    def shown():
        addresses = ["/desk/", at("review", claim), "/desk/audit/", check_page]
        pages = {address: client.get(address, follow=True) for address in addresses}
        pages["update"] = client.post(at("mark", claim, 1), {"standing": "primary"}, **HTMX)
        texts = {name: re.sub("<option.*?</option>", "", p.text) for name, p in pages.items()}
        return {name for name, text in texts.items() if giveaway.search(text)}

    assert shown() == set()
    assert claim.public_id not in client.get("/desk/?suggestion=supported").text
    assert AGREEING[0][1] in client.get(at("review", claim)).text
    assert "LIKELY TRUE" in Client().get(check_page).text
    client.post(at("decide-blind", claim), {"rating": Rating.objects.get(name="False").pk})
    assert shown() >= {"/desk/", at("review", claim), check_page, "update"}


def test_an_outage_never_reads_as_unverified(client):
    check = submit(actor=READER, sent=Sent(claim="Fares rose."))
    Lease.take(check.pk).finish("search_unavailable", "Search unavailable.")
    review = client.get(at("review", check.entries.get().claim)).text
    assert "Search unavailable." in review
    assert "UNVERIFIED" not in review
    assert "Check failed" in client.get("/desk/").text


def test_the_later_of_two_saves_keeps_its_draft_and_sees_the_other(client, claim, checker):
    saved_revision(claim, author=checker, headline="Theirs")
    mine = {"based_on": 0, "headline": "Mine", "body": "An hour of work."}
    refused = client.post(at("save", claim), mine)
    assert refused.status_code == 409
    for page in (refused.text, client.get(at("review", claim)).text):
        assert "<del>Theirs" in page
        assert "An hour of work.</textarea>" in page
    client.post(at("save", claim), {**mine, "over": 1})
    assert [r.headline for r in claim.revisions.order_by("number")] == ["Theirs", "Mine"]
    assert "<ins>Mine" in client.get(at("revisions", claim)).text


def test_a_write_up_that_is_too_long_comes_back_whole(client, claim):
    refused = client.post(at("save", claim), {"based_on": 0, "body": "word " * 11_000})
    assert refused.status_code == 413
    assert ("word " * 11_000).strip() in refused.text
    assert "The limit is 50,000" in refused.text


def test_a_draft_is_its_writers_alone(client, claim, checker):
    client.post(at("autosave", claim), {"based_on": 0, "headline": "Half a thought"})
    assert "Half a thought" in client.get(at("review", claim)).text
    client.force_login(checker)
    assert "Half a thought" not in client.get(at("review", claim)).text


def test_finishing_a_claim_goes_on_to_the_next_of_the_same_list(client):
    first, second, third = (stored_verdict(f"The {n} claim.").claim for n in "abc")
    client.get("/desk/?sort=newest")
    decline = {"reason": "opinion"}
    assert client.post(at("decline", second), decline).url == at("review", first)
    assert client.post(at("decline", first), decline).url == "/desk/?sort=newest"
    assert ticket_of(third).is_open


def test_bulk_actions_say_what_they_left_and_never_approve(client, claim, checker):
    other = stored_verdict("Fares rose.").claim
    triage.decline(actor=acting(checker), claim=other, reason="spam")
    submitted_revision(claim, author=checker)
    chosen = {"claim": [claim.public_id, other.public_id]}
    assert client.post("/desk/bulk/", {**chosen, "action": "approve"}).status_code == 400
    page = client.post(
        "/desk/bulk/", {**chosen, "action": "decline", "reason": "opinion"}, follow=True
    )
    assert [ticket_of(each).decline_reason for each in (claim, other)] == ["opinion", "spam"]
    assert "Left 1 claim alone." in page.text


def test_a_checker_can_ask_for_an_investigation(client, claim):
    update = client.post(at("rerun", claim), {"investigate": "yes"}, **HTMX)
    assert "Checking…" in update.text
    assert claim.entries.latest("id").run.chosen_options.investigate


def test_a_saved_view_is_its_owners(client, checker):
    saved = client.post("/desk/views/", {"name": "Readers", "query": "sender=reader&page=3&x=1"})
    assert saved.url == "/desk/?sender=reader"
    client.force_login(checker)
    assert client.post(at("forget-view", SavedView.objects.get())).status_code == 404


@pytest.mark.parametrize("query", ["page=0", "page=99999", "sort=x", "assignee=x", "q=%00"])
def test_a_bad_filter_is_named(client, query):
    assert client.get(f"/desk/?{query}").status_code == 400


def test_markup_stays_text(client, desk_admin):
    markup = "<script>alert(1)</script>"
    rows = [("https://a.example/" + markup, f"{markup} It opened.", "supports")]
    claim = stored_verdict(f"{markup} opened.", rows, speaker=markup).claim
    stored_verdict(f"{markup} opened late.")
    triage.add_note(actor=acting(desk_admin), claim=claim, text=markup)
    words = dict.fromkeys(["headline", "override_reason", "exception_reason"], markup)
    submitted_revision(claim, author=desk_admin, body=f"{markup} [1]", **words)
    snapshot = claim.exhibits.get().passage.snapshot.public_id
    pages = [at("review", claim), at("revisions", claim), at("snapshot", claim, snapshot)]
    for address in ["/desk/", "/desk/audit/", *pages]:
        page = client.get(address).text
        assert "&lt;script&gt;" in page
        assert markup not in page


@pytest.mark.parametrize("media_type", ["text/html", "image/svg+xml", "image/png"])
def test_a_stored_original_is_never_served_as_a_page(client, media_type):
    stored = Document("Words.", media_type=media_type, original=b"<script>alert(1)</script>")
    response = client.get(at("original", store_snapshot(stored, origin=Origin.WEB)))
    assert response["Content-Type"] == "application/octet-stream"
    assert re.fullmatch(r'attachment; filename=".*\.txt"', response["Content-Disposition"])
    assert "sandbox" in response["Content-Security-Policy"]


@pytest.mark.parametrize("switch", ["checking", "anonymous_intake", "provider:google_factcheck"])
def test_admins_pause_and_resume(client, switch):
    client.post(reverse("desk:pause"), {"switch": switch, "pause": "yes", "reason": "Costs."})
    assert pauses.is_paused(switch)
    assert "Costs." in client.get("/desk/audit/?action=paused").text
    client.post(reverse("desk:pause"), {"switch": switch})
    assert not pauses.is_paused(switch)


def test_admins_set_the_rules_and_the_scale(client, claim):
    client.post(reverse("desk:rules"), {"blind_percent": 25, "needs_two_sources": "on"})
    rules = DeskRules.current()
    assert (rules.blind_percent, rules.needs_second_editor) == (25, False)
    rating = {"name": "Satire", "label": "refuted", "definition": "A joke.", "position": 7}
    client.post(reverse("desk:add-rating"), {**rating, "is_active": "on"})
    assert "Satire</label>" in client.get(at("review", claim)).text
    assert client.post(reverse("desk:add-rating"), rating).status_code == 409
