import threading

import pytest
from django.db import connection

from accounts import audit
from claims.editorial import blind, policy, signoff, standards, triage, writing
from claims.editorial.models import Rating
from claims.editorial.working import mark_exhibit
from tests.support.desk import (
    READER,
    acting,
    approved_revision,
    sample_everything,
    saved_revision,
    submitted_revision,
    ticket_of,
)
from tests.support.records import AGREEING, stored_verdict
from verifact.errors import ConflictError, InvalidInputError, NotAllowedError

pytestmark = pytest.mark.django_db


def approve(revision, user, **more):
    return signoff.approve(actor=acting(user), claim=revision.claim, number=revision.number, **more)


def doubts(revision):
    return " ".join(query.text for query in standards.queries_on(revision))


def test_a_second_editor_approves(claim, checker, editor, desk_admin):
    revision = submitted_revision(claim, author=editor)
    assert ticket_of(claim).claim.editorial_status == "awaiting_approval"
    for user in (checker, editor):
        with pytest.raises(NotAllowedError):
            approve(revision, user)
    assert approve(revision, desk_admin).approved_by == desk_admin
    assert ticket_of(claim).claim.editorial_status == "approved"


def test_a_desk_of_one_can_switch_the_rules_off(claim, desk_admin):
    rules = {"needs_second_editor": False, "needs_two_sources": False, "blind_percent": 0}
    policy.set_rules(actor=acting(desk_admin), **rules)
    revision = submitted_revision(claim, author=desk_admin, body="It did [1].")
    assert approve(revision, desk_admin).state == "approved"


def test_approval_is_of_one_exact_revision(claim, checker, editor):
    seen = submitted_revision(claim, author=checker)
    newer = submitted_revision(claim, author=checker, headline="Changed since")
    with pytest.raises(ConflictError, match="revision 2"):
        approve(seen, editor)
    approve(newer, editor)
    assert saved_revision(claim, author=editor, headline="Changed since") == newer
    saved_revision(claim, author=checker, headline="Changed again")
    assert signoff.approved_revision(claim) is None
    assert ticket_of(claim).claim.editorial_status == "in_progress"
    assert audit.history(claim).filter(action="approval.cancelled").count() == 1
    with pytest.raises(ConflictError):
        signoff.mark_published(actor=acting(editor), revision=newer)


def test_a_correction_leaves_the_published_revision_alone(claim, checker, editor):
    published = approved_revision(claim, author=checker, approver=editor)
    signoff.mark_published(actor=acting(editor), revision=published)
    corrected = approved_revision(claim, author=checker, approver=editor, rating="True")
    published.refresh_from_db()
    assert (published.state, published.rating.name) == ("published", "False")
    assert signoff.approved_revision(claim) == corrected
    assert ticket_of(claim).claim.editorial_status == "published"


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ({"rating": "False"}, "overrides the suggestion"),
        ({"headline": " "}, "headline is missing"),
        ({"body": "See [1][2][9]."}, r"\[9\] is not a passage"),
        ({"body": "See [1]."}, "only one independent source"),
        ({"body": "Trust us.", "exception_reason": "We know."}, "at least one cited passage"),
    ],
)
def test_faults_stop_a_submission(claim, checker, words, fault):
    with pytest.raises(InvalidInputError, match=fault):
        submitted_revision(claim, author=checker, **words)
    assert claim.revisions.get().state == "draft"


def test_two_pages_of_one_site_are_one_source(checker):
    rows = [(f"https://one.example/{n}", row[1], "supports") for n, row in enumerate(AGREEING)]
    claim = stored_verdict(evidence=rows).claim
    with pytest.raises(InvalidInputError, match="only one"):
        submitted_revision(claim, author=checker)
    assert submitted_revision(claim, author=checker, exception_reason="It keeps the record.")


def test_unbacked_quotations_and_numbers_are_put_to_the_editor(claim, checker, editor):
    body = "“Traffic first crossed the harbour bridge” in 1932, “to loud cheers” of 750 [1][2]."
    revision = submitted_revision(claim, author=checker, body=f"{body} Two sources agree.")
    quotation, number = standards.queries_on(revision)
    assert "to loud cheers" in quotation.text
    with pytest.raises(InvalidInputError, match="750"):
        approve(revision, editor, accepted=[quotation.key])
    approve(revision, editor, accepted=[quotation.key, number.key])
    assert "750" in audit.history(claim).get(action="revision.approved").reason


def test_contrary_evidence_and_the_claimant_are_asked_about(checker):
    rows = [*AGREEING, ("https://other.example/", "It stayed shut until 1941.", "refutes")]
    claim = stored_verdict(evidence=rows, speaker="The port office").claim
    against = claim.exhibits.get(passage__snapshot__url=rows[2][0])
    backing = "".join(str(each) for each in claim.exhibits.exclude(pk=against.pk))
    revision = saved_revision(claim, author=checker, body=f"It did {backing}.")
    assert f"not cited: {against}" in doubts(revision)
    assert "reach the claimant (The port office)" in doubts(revision)
    triage.add_note(actor=acting(checker), claim=claim, kind="no_reply", text="Rang twice.")
    assert not doubts(saved_revision(claim, author=checker, body=f"It did {backing}{against}."))


def test_the_editor_hears_that_the_suggestion_moved(claim, checker):
    submitted_revision(claim, author=checker)
    for number in (1, 2):
        mark_exhibit(actor=acting(checker), claim=claim, number=number, stance="refutes")
    assert "has become LIKELY FALSE" in doubts(claim.revisions.select_related("claim").get())


def test_a_returned_draft_reaches_its_author(claim, checker, editor):
    triage.assign(actor=acting(editor), claim=claim, user=editor)
    submitted_revision(claim, author=checker)
    signoff.return_draft(actor=acting(editor), claim=claim, number=1, note="Name the source.")
    assert (ticket_of(claim).stage, ticket_of(claim).assignee) == ("returned", checker)
    assert claim.notes.get().text == "Name the source."


def test_the_first_draft_cites_by_the_claims_lasting_numbers(claim, checker):
    mark_exhibit(actor=acting(checker), claim=claim, number=1, is_excluded=True, reason="Old.")
    writeup, based_on = writing.starting_point(ticket_of(claim), checker)
    assert (writing.cited_numbers(writeup.body), writeup.rating, based_on) == ({2}, None, 0)


@pytest.mark.django_db(transaction=True)
def test_of_two_people_saving_at_once_one_meets_a_conflict(claim, checker, editor):
    together, outcomes = threading.Barrier(2), []

    def save(user):
        writeup = writing.Writeup(headline=user.username)
        together.wait()
        try:
            writing.save_revision(actor=acting(user), claim=claim, writeup=writeup, based_on=0)
            outcomes.append("saved")
        except writing.StaleDraftError:
            outcomes.append("conflict")
        finally:
            connection.close()

    threads = [threading.Thread(target=save, args=[user]) for user in (checker, editor)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (sorted(outcomes), claim.revisions.count()) == (["conflict", "saved"], 1)


def test_a_rating_that_decisions_rest_on_keeps_its_meaning(claim, checker, editor, desk_admin):
    rating = approved_revision(claim, author=checker, approver=editor).rating
    values = {"actor": acting(desk_admin), "name": "False", "definition": "No.", "position": 5}
    with pytest.raises(ConflictError, match="Retire"):
        policy.save_rating(rating=rating, label="supported", **values)
    policy.save_rating(rating=rating, label="refuted", is_active=False, **values)
    with pytest.raises(InvalidInputError, match="retired"):
        saved_revision(claim, author=checker, rating="False")


def test_a_blind_decision_is_set_against_the_machines_own_verdict(checker):
    sample_everything()
    machine = stored_verdict(actor=READER)
    claim, rating = machine.claim, Rating.objects.get(name="Mostly false")
    mark_exhibit(actor=acting(checker), claim=claim, number=1, stance="refutes")
    with pytest.raises(ConflictError, match="blind"):
        submitted_revision(claim, author=checker)
    decision = blind.decide_blind(actor=acting(checker), claim=claim, rating=rating)
    assert (decision.verdict, decision.label, claim in blind.hidden_claims()) == (
        machine,
        "refuted",
        False,
    )
    with pytest.raises(ConflictError):
        blind.decide_blind(actor=acting(checker), claim=claim, rating=rating)


def test_a_claim_whose_result_a_member_has_seen_is_not_blind(checker):
    sample_everything()
    assert not ticket_of(stored_verdict("Staff sent this.", actor=acting(checker)).claim).is_blind
    claim = stored_verdict(actor=READER).claim
    assert claim in blind.hidden_claims()
    stored_verdict(actor=acting(checker))
    assert claim not in blind.hidden_claims()
