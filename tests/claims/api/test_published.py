import pytest

from claims.editorial.merging import merge
from claims.editorial.models import Ticket
from claims.models import Claim
from claims.publishing import editions, feedback
from claims.publishing.auditing import audit_bundle
from claims.publishing.models import Feedback
from claims.publishing.redaction import redact_claim
from claims.publishing.signing import public_key
from tests.support.desk import acting, approved_revision
from tests.support.records import CLAIM, stored_verdict


@pytest.fixture
def publish(checker, editor):
    def release(claim, rating="False", **edition):
        number = approved_revision(claim, author=checker, approver=editor, rating=rating).number
        editions.publish(actor=acting(editor), claim=claim, revision_number=number, **edition)

    return release


def test_a_rating_is_followed_through_correction_retraction_and_takedown(
    api, other_api, publish, checker, editor, desk_admin
):
    mine = stored_verdict("It opened in 1932, that bridge.", actor=api.key.actor).claim
    theirs = stored_verdict(actor=other_api.key.actor).claim
    merge(actor=acting(checker), claim=mine, into=theirs)
    hook = api.post("/api/v1/webhooks", {"url": "https://news.example/"}).json()["id"]
    publish(theirs)
    [shown] = api.results("claims", is_yours=True)
    assert (shown["editorial_status"], shown["rating"]["rating"]) == ("published", "False")
    assert (shown["verdict"]["claim"], len(shown["rating"]["citations"])) == (mine.text, 2)

    publish(theirs, "True", kind="correction", note="We misread the record.")
    editions.retract(actor=acting(editor), claim=theirs, note="The record is forged.")
    changes = api.results("changes")[1:]
    ratings = [change["data"]["rating"] for change in changes]
    assert [(r["rating"], r["correction_note"], r["is_retracted"]) for r in ratings] == [
        ("False", "", False),
        ("True", "We misread the record.", False),
        ("True", "The record is forged.", True),
    ]
    assert changes[0]["data"]["your_claim_ids"] == [mine.public_id]
    queued = [delivery["type"] for delivery in api.results(f"webhooks/{hook}/deliveries")]
    assert queued == ["claim.retracted", "claim.corrected", "claim.published"]

    redact_claim(actor=acting(desk_admin), claim=theirs, reason="A court order.")
    assert [change["data"]["rating"] for change in api.results("changes")[1:]] == [None] * 4
    assert api.get(f"/api/v1/claims/{theirs.public_id}").status_code == 404


def test_others_get_only_what_was_published(api, other_api, sandbox, publish):
    verdict = stored_verdict(actor=api.key.actor)
    publish(verdict.claim)
    Claim.objects.update(text="Reworded, and not yet out.")
    [shown] = other_api.results("claims", is_yours=False, q="harbour")
    assert (shown["text"], shown["is_yours"], shown["verdict"]) == (CLAIM, False, None)
    assert other_api.ids("claims", q="reworded") == []
    assert other_api.ids(f"claims/{shown['id']}/verdicts") == other_api.ids("checks") == []
    assert other_api.get(f"/api/v1/verdicts/{verdict.public_id}").status_code == 404
    trial = sandbox.post("/api/v1/feedback", {"claim_id": shown["id"], "kind": "disagree"})
    assert trial.status_code == 403


def test_an_appeal_reaches_the_desk_and_its_answer_comes_back(api, publish, desk_admin):
    claim = stored_verdict().claim
    publish(claim)
    appeal = {"claim_id": claim.public_id, "kind": "appeal"}
    assert api.post("/api/v1/feedback", appeal).json()["error"]["field"] == "comment"
    sent = api.post("/api/v1/feedback", {**appeal, "comment": "It was 1933."})
    assert (sent.status_code, sent.json()["status"]) == (201, "open")
    assert sent.json()["due_on"] and Ticket.objects.get().is_open
    feedback.answer(
        actor=acting(desk_admin), feedback=Feedback.objects.get(), status="rejected", outcome="No."
    )
    answered = api.get(sent["Location"]).json()
    assert (answered["status"], answered["outcome"]) == ("rejected", "No.")


def test_a_partner_downloads_the_proof_of_its_own_verdict(api):
    verdict = stored_verdict(actor=api.key.actor)
    bundle = api.get(f"/api/v1/verdicts/{verdict.public_id}/proof").json()
    assert bundle["parts"]["verdict"]["id"] == verdict.public_id
    assert audit_bundle(bundle, key=public_key()).problems == ()
