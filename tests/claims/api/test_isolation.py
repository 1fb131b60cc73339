"""A partner sees nothing of another's, of the desk's working, or of their own test keys'."""

import pytest

from accounts.models import OPERATOR
from claims.api.schema import document
from claims.editorial.merging import merge
from claims.jobs.waiting import run_now
from claims.models import Check
from sources.types import Document
from tests.support.desk import acting, approved_revision, saved_revision
from tests.support.records import CLAIM, finished_check

SECRET = "The zanzibar refinery leaked in 2019."
PAPER = "An inspector found that the zanzibar refinery leaked in 2019, says memo 4471."
PATHS = document()["paths"]
LISTS = [path for path, methods in PATHS.items() if "{" not in path and "get" in methods]


def everything_seen_by(caller, ids):
    """Every list, and every address that takes an id with each of the ids."""
    replies = [caller.get(path) for path in LISTS]
    for path, methods in PATHS.items():
        if "{id}" in path and "get" in methods:
            replies += [caller.get(path.format(id=each)) for each in ids]
    return "\n".join(reply.text for reply in replies)


def test_no_route_reaches_another_partners_records(api, other_api, sandbox):
    webhook = api.post("/api/v1/webhooks", {"url": "https://zanzibar.example/"}).json()
    check = finished_check(SECRET, actor=api.key.actor, documents=(Document(PAPER),))
    batch = api.post("/api/v1/batches", {"answers": [{"text": SECRET}]}).json()
    verdict = check.verdicts.get()
    ids = [webhook["id"], batch["id"], batch["checks"][0]["id"], *api.ids("changes")]
    ids += [check.public_id, verdict.public_id, verdict.claim.public_id]
    ids += api.ids(f"webhooks/{webhook['id']}/deliveries")
    said = {"claim_id": verdict.claim.public_id, "kind": "disagree", "comment": SECRET}
    ids.append(api.post("/api/v1/feedback", said).json()["id"])
    assert len(ids) == 9
    assert "zanzibar" in everything_seen_by(api, ids)

    for stranger in (other_api, sandbox):
        seen = everything_seen_by(stranger, ids)
        assert [word for word in ("zanzibar", *ids) if word in seen] == []
        for path, methods in PATHS.items():
            for method in methods if "{id}" in path else ():
                replies = (stranger.generic(method.upper(), path.format(id=each)) for each in ids)
                assert {reply.status_code for reply in replies} == {404}, (method, path)
        assert stranger.post("/api/v1/feedback", said).status_code == 404
        assert stranger.ids("checks", batch_id=batch["id"]) == []
        assert stranger.ids("checks", q="zanzibar") == stranger.ids("claims", q="zanzibar") == []
        assert stranger.get("/api/v1/checks", {"cursor": check.public_id}).status_code == 400
    assert Check.objects.get(batch=batch["id"]).status == "queued"


def test_a_partners_check_has_no_public_page(api, anyone):
    check = finished_check(SECRET, actor=api.key.actor)
    assert anyone.get(f"/checks/{check.public_id}/").status_code == 404


def test_the_same_words_from_two_partners_share_no_history(api, other_api):
    finished_check(actor=api.key.actor)
    [theirs] = other_api.check(CLAIM)["claims"]
    assert theirs["id"] not in api.ids("claims")
    assert other_api.ids(f"claims/{theirs['id']}/verdicts") == []


def test_a_merge_shares_the_status_and_nothing_else(api, other_api, checker):
    mine = finished_check(actor=api.key.actor).verdicts.get().claim
    theirs = finished_check(SECRET, actor=other_api.key.actor).verdicts.get().claim
    merge(actor=acting(checker), claim=mine, into=theirs)
    saved_revision(theirs, author=checker, headline="Unapproved words")
    seen = everything_seen_by(api, [mine.public_id, theirs.public_id])
    assert [word for word in ("zanzibar", theirs.public_id, "Unapproved") if word in seen] == []
    assert api.results("claims")[0]["editorial_status"] == "in_progress"
    assert api.ids("claims", editorial_status="in_progress") == [mine.public_id]


def test_the_desks_own_checks_and_drafts_stay_with_the_desk(api, checker, editor):
    own = finished_check(actor=api.key.actor)
    claim = own.verdicts.get().claim
    approved_revision(claim, author=checker, approver=editor, headline="Unpublished words")
    desks = finished_check(SECRET, actor=OPERATOR)
    seen = everything_seen_by(api, [own.public_id, claim.public_id, desks.public_id])
    assert [word for word in ("zanzibar", "Unpublished", "Read again") if word in seen] == []


@pytest.mark.models
def test_matching_and_checking_use_nothing_of_another_partners(api, other_api, checker, editor):
    claim = finished_check(SECRET, actor=api.key.actor).verdicts.get().claim
    approved_revision(claim, author=checker, approver=editor)

    def checked(caller, **fields):
        made = caller.check(SECRET, depth="fast", **fields)
        run_now(Check.objects.get(public_id=made["id"]))
        return caller.get(f"/api/v1/checks/{made['id']}").json()["claims"][0]["verdict"]

    assert checked(api, evidence=[PAPER])["evidences"][0]["quote"] == PAPER
    theirs = checked(other_api)
    assert (theirs["evidences"], theirs["earlier_checks"]) == ([], [])

    [match] = api.post("/api/v1/matches", {"text": SECRET}).json()["results"]
    assert (match["relation"], match["rating"]) == ("same", "False")
    assert other_api.post("/api/v1/matches", {"text": SECRET}).json()["results"] == []
