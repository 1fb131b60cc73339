import pytest

from accounts.models import OPERATOR
from claims.editorial.models import Ticket
from claims.jobs.lease import Lease
from claims.jobs.waiting import wait_for
from claims.models import Check, Verdict
from claims.stages import Stage
from claims.types import Label
from tests.support.records import AGREEING, CLAIM, finished_check

RECORD = "The harbour bridge was opened to traffic in March 1932."


def test_a_check_is_accepted_and_shows_its_progress(api):
    reply = api.post("/api/v1/checks", {"claim": CLAIM, "external_id": "story-1"})
    body = reply.json()
    assert (reply.status_code, reply["Retry-After"]) == (202, "2")
    assert (body["status"], body["stage"], body["test"]) == ("queued", "waiting", False)
    assert (body["external_id"], body["claims"][0]["verdict"]) == ("story-1", None)
    Lease.take(Check.objects.get().pk).report(Stage.READING)
    later = api.get(reply["Location"]).json()
    assert (later["status"], later["stage"]) == ("running", "reading")


def test_processing_editorial_status_and_rating_stay_apart(api):
    check = finished_check(actor=api.key.actor)
    body = api.get(f"/api/v1/checks/{check.public_id}").json()
    [claim] = body["claims"]
    assert (body["status"], body["poll_after"]) == ("succeeded", None)
    assert (claim["editorial_status"], claim["rating"]) == ("unreviewed", None)
    verdict = api.get(f"/api/v1/verdicts/{claim['verdict']['id']}").json()
    assert verdict == claim["verdict"]
    assert {each["quote"] for each in verdict["evidences"]} == {row[1] for row in AGREEING}


def test_checking_a_claim_again_adds_to_its_history(api):
    first = finished_check(actor=api.key.actor).verdicts.get()
    second = finished_check(evidence=[], actor=api.key.actor).verdicts.get()
    [claim] = api.results("claims")
    assert claim["verdict"]["id"] == second.public_id
    assert api.ids(f"claims/{claim['id']}/verdicts") == [second.public_id, first.public_id]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"claim": CLAIM, "text": "More."}, "text"),
        ({"claim": CLAIM, "max_result": 3}, "max_result"),
        ({"answer": "  "}, "claim"),
        ({"url": "ftp://example.org"}, "url"),
    ],
)
def test_an_unclear_request_is_refused(api, body, field):
    reply = api.post("/api/v1/checks", body)
    assert (reply.status_code, reply.json()["error"]["field"]) == (400, field)


def test_cancelling_can_be_repeated_but_comes_too_late_for_an_ended_check(api):
    path = f"/api/v1/checks/{api.check()['id']}/cancel"
    assert [api.post(path).json()["status"] for _ in range(2)] == ["cancelled"] * 2
    ended = finished_check(actor=api.key.actor)
    assert api.post(f"/api/v1/checks/{ended.public_id}/cancel").status_code == 409


def test_a_batch_waits_behind_people_and_can_be_cancelled(api):
    items = [{"claim": CLAIM, "external_id": "a"}, {"url": "https://news.example/b"}]
    reply = api.post("/api/v1/batches", {"items": items, "max_results": 5})
    batch = reply.json()
    assert (reply.status_code, batch["status"], batch["counts"]["queued"]) == (202, "running", 2)
    assert [check["external_id"] for check in batch["checks"]] == ["a", None]
    queued = {(check.priority, check.chosen_options.max_results) for check in Check.objects.all()}
    assert queued == {(Check.Priority.BATCH, 5)}
    cancelled = api.post(f"{reply['Location']}/cancel").json()
    assert (cancelled["status"], cancelled["counts"]["cancelled"]) == ("ended", 2)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"items": [{"claim": CLAIM}, {"claim": "1932"}]}, "items[1].claim"),
        ({"items": []}, "items"),
        ({"items": [{"claim": CLAIM}] * 501}, "items"),
        ({"items": [{"claim": CLAIM}], "answers": [{"text": CLAIM}]}, "items"),
        ({"answers": [{"text": CLAIM}, {"text": " "}]}, "answers[1].text"),
        ({"answers": [{"text": CLAIM}, {"text": CLAIM}], "compare": True}, "answers"),
    ],
)
def test_one_bad_item_refuses_the_batch_by_name(api, body, field):
    assert api.post("/api/v1/batches", body).json()["error"]["field"] == field
    assert not Check.objects.exists()


@pytest.mark.models
def test_answers_are_scored_and_ranked_by_the_worker(worker, api):
    answers = [
        {"name": "wrong", "text": "The harbour bridge opened in 1958.", "evidence": [RECORD]},
        {"name": "right", "text": CLAIM, "evidence": [RECORD]},
    ]
    reply = api.post("/api/v1/batches", {"answers": answers, "compare": True, "depth": "fast"})
    for check in Check.objects.all():
        wait_for(check, seconds=600)
    wrong, right = api.get(reply["Location"]).json()["checks"]
    assert (wrong["name"], wrong["rank"], right["rank"]) == ("wrong", 2, 1)
    detail = api.get(f"/api/v1/checks/{right['id']}").json()
    assert (detail["score"], detail["score"]["badge"]) == (right["score"], "green")
    assert detail["claims"][0]["claim_score"] > 5


def test_a_cursor_holds_its_place_while_checks_come_and_change(api):
    made = [api.check(f"Claim number {n}")["id"] for n in range(5)]
    first = api.get("/api/v1/checks", {"limit": 2, "status": "queued"}).json()
    api.check("A newcomer")
    api.post(f"/api/v1/checks/{first['next_cursor']}/cancel")
    rest = api.get("/api/v1/checks", {"cursor": first["next_cursor"], "status": "queued"}).json()
    assert [row["id"] for row in first["results"] + rest["results"]] == made[::-1]
    assert (first["has_more"], rest["has_more"]) == (True, False)


def test_filters_and_search(sandbox):
    sweden = sandbox.check("Östersund grew 50% (test:refuted)", external_id="x")
    text = sandbox.post("/api/v1/checks", {"text": "Other words."}).json()
    for query in ({"q": "50% östersund ("}, {"label": "refuted"}, {"external_id": "x"}):
        assert sandbox.ids("checks", **query) == [sweden["id"]]
    assert sandbox.ids("checks", kind="text") == [text["id"]]
    assert sandbox.ids("checks", created_after=sweden["created_at"]) == [text["id"]]
    assert sandbox.ids("checks", q=".*") == []
    assert sandbox.ids("claims", q="ÖSTERSUND") == [sweden["claims"][0]["id"]]


@pytest.mark.parametrize(
    "query", [{"cursor": "lost"}, {"limit": 101}, {"q": "a\x00"}, {"state": "queued"}]
)
def test_a_bad_query_is_refused(api, query):
    assert [api.get("/api/v1/checks", query).json()["error"]["field"]] == list(query)


def test_a_longer_list_takes_no_more_queries(sandbox, django_assert_max_num_queries):
    sandbox.post("/api/v1/batches", {"items": [{"claim": f"Claim {n}"} for n in range(20)]})
    with django_assert_max_num_queries(12):
        assert len(sandbox.ids("checks")) == 20


@pytest.mark.parametrize("label", Label)
def test_a_test_key_gets_the_label_that_it_asks_for(sandbox, label):
    body = sandbox.check(f"Anything at all test:{label}")
    verdict = body["claims"][0]["verdict"]
    assert (body["status"], verdict["label"]) == ("succeeded", label)
    assert body["test"] and verdict["test"] and verdict["summary"].startswith("TEST RESULT")


def test_every_kind_works_with_a_test_key_and_the_desk_sees_none(sandbox):
    for kind in ("text", "answer", "url"):
        body = sandbox.post("/api/v1/checks", {kind: "https://news.example/a"}).json()
        assert (body["kind"], body["claims"][0]["verdict"]["label"]) == (
            kind,
            "not_enough_evidence",
        )
        assert (body["score"] is not None) == (kind == "answer")
    failed = sandbox.check("test:failed")
    assert (failed["status"], failed["claims"][0]["verdict"]) == ("failed", None)
    for model in (Check, Verdict, Ticket):
        assert not model.objects.visible_to(OPERATOR).exists()


def test_a_source_is_looked_up_by_domain_or_address(api):
    rated = api.get("/api/v1/sources", {"url": "Reuters.com"}).json()
    assert (rated["publisher"], rated["is_rated"]) == ("Reuters", True)
    unknown = api.get("/api/v1/sources", {"url": "https://nobody.example/a"}).json()
    assert (unknown["tier"], unknown["is_rated"]) == ("Unrated", False)
    assert api.get("/api/v1/sources", {"url": "not a domain"}).status_code == 400
