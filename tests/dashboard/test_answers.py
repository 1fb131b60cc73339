import pytest
from django.urls import reverse

from claims.answers.models import AnswerSet
from claims.answers.services import checks_of
from claims.editorial.models import Ticket
from claims.models import Check
from claims.services.results import entries_of
from claims.services.submissions import add_appearance, add_entry
from dashboard.documents import Mark, Piece, document_of
from tests.support.answers import settle

pytestmark = pytest.mark.django_db

TEXT = "The mill opened in 1901.\nThe mill has <b>six</b> floors.\nThe mill closed in 1977."
FORM = {"name_1": "<i>One</i>", "text_1": TEXT, "text_3": "The mill opened in 1950."}


def send(client, **changes):
    return client.post(reverse("compare-answers"), {**FORM, **changes})


def test_one_answer_is_refused_and_nothing_typed_is_lost(client):
    page = send(client, text_3="")
    assert page.status_code == 400
    assert "at least two answers" in page.text and "The mill closed in 1977." in page.text


def test_a_source_text_is_the_only_evidence(client):
    send(client, source="The mill opened in 1901.")
    submissions = [check.submission for check in checks_of(AnswerSet.objects.get())]
    assert [(s.documents_only, s.documents.count()) for s in submissions] == [(True, 1)] * 2


def test_each_answer_counts_against_an_anonymous_readers_allowance(client, settings):
    settings.VERIFACT_ANONYMOUS_PER_MINUTE = settings.VERIFACT_ANONYMOUS_PER_HOUR = 3
    assert [send(client).status_code for _ in range(2)] == [302, 429]


def test_a_checkers_comparison_is_hidden_from_the_public(client, checker):
    client.force_login(checker)
    address = send(client).url
    client.logout()
    assert client.get(address).status_code == 404


def test_the_document_is_whole_and_each_claim_carries_its_state(client):
    send(client)
    check = checks_of(AnswerSet.objects.get())[0]
    settle(check, "refuted", "failed", "pending", status=Check.Status.RUNNING)

    pieces = document_of(check, entries_of(check))["pieces"]

    assert "".join(piece.text for piece in pieces) == TEXT
    assert [piece.state for piece in pieces if piece.marks] == ["refuted", "failed", "pending"]


def test_a_claim_is_underlined_wherever_the_text_repeats_it(client):
    send(client, text_1="It opened in 1901. So they say. It opened in 1901.")
    check = checks_of(AnswerSet.objects.get())[0]
    appearance = add_appearance(check.submission, "It opened in 1901.", 0, 18, repeats=[(32, 50)])
    add_entry(check, appearance)

    pieces = document_of(check, entries_of(check))["pieces"]

    assert [piece.text for piece in pieces if piece.marks] == ["It opened in 1901."] * 2


def test_a_readers_comparison_does_not_show_the_desk_a_blind_suggestion(client, checker):
    address = send(client).url
    claim = settle(checks_of(AnswerSet.objects.get())[1], "refuted").entries.get().claim
    Ticket.objects.update(is_blind=True)
    assert "LIKELY FALSE" in client.get(address).text

    client.force_login(checker)
    assert client.get(address).url == reverse("desk:review", args=[claim.public_id])


@pytest.mark.parametrize(
    ("parts", "whole"),
    [
        (["supported", "supported"], "supported"),
        (["supported", "refuted"], "conflicting"),
        (["supported", "not_enough_evidence"], "not_enough_evidence"),
        (["supported", "pending"], "pending"),
    ],
)
def test_a_compound_sentence_is_true_only_if_every_part_is(parts, whole):
    assert Piece("", tuple(Mark(1, part, "") for part in parts)).state == whole


@pytest.mark.browser
def test_the_comparison_and_the_document_fill_in_as_results_arrive(page):
    page.goto(reverse("compare-answers"))
    for name, value in FORM.items():
        page.fill(f"[name={name}]", value)
    page.get_by_role("button", name="Compare").click()
    page.get_by_text("ranked when all are done").wait_for()
    first, second = checks_of(AnswerSet.objects.get())
    comparison = page.url

    page.goto(reverse("check", args=[first.public_id]))
    settle(first, "pending", "pending", status=Check.Status.RUNNING)
    page.locator(".claim-span.tone-pending").first.wait_for()
    settle(first, "supported", "not_enough_evidence")
    page.locator(".claim-span.tone-supported").wait_for()
    assert page.inner_text(".claim-span.tone-not_enough_evidence") == TEXT.splitlines()[1]

    page.goto(comparison)
    settle(second, "refuted")
    page.locator(".standing").wait_for()
    assert page.locator(".answer h2").all_inner_texts() == ["1. <i>One</i>", "2. Answer 3"]
