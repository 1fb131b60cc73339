import json

import pytest

from accounts import pauses
from accounts.models import OPERATOR
from claims.api import readiness
from claims.models import Check
from verifact.logs import JsonFormatter

CLAIM = {"claim": "The harbour bridge opened in 1932."}


def problem(reply):
    body = reply.json()
    assert body["status"] == "error"
    assert "label" not in body
    assert set(body["error"]) == {"code", "message", "field", "request_id"}
    assert body["error"]["request_id"] == reply["X-Request-Id"]
    return reply.status_code, body["error"]["code"], body["error"]["field"]


@pytest.fixture
def impatient(settings):
    settings.VERIFACT_API_WAIT_SECONDS = 0


@pytest.mark.models
def test_a_claim_gets_a_cited_verdict_from_the_worker(worker, anyone):
    assert anyone.post("/api/warmup").json()["models_loaded"]
    passage = "The harbour bridge was opened to traffic in March 1932."
    evidence = [{"text": passage, "url": "https://www.reuters.com/bridge"}]
    reply = anyone.post("/api/check", {**CLAIM, "evidence": evidence, "depth": "fast"})
    result = reply.json()
    assert (reply.status_code, result["status"]) == (200, "success")
    assert (result["verdict"], result["evidences"][0]["quote"]) == ("LIKELY TRUE", passage)
    health = anyone.get("/api/health").json()
    assert (health["status"], health["models_loaded"]) == ("ok", True)
    assert health["counts"]["verdicts"] == 1


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        ({}, 400, "claim"),
        ({"claim": " \n "}, 400, "claim"),
        ({"claim": ["a"]}, 400, "claim"),
        ({"claim": 7}, 400, "claim"),
        ({"claim": "a\x00b"}, 400, "claim"),
        ('{"claim": "a\\ud800b"}', 400, "claim"),
        ({"claim": "a" * 2001}, 413, "claim"),
        ({"text": "a" * 200_001}, 413, "text"),
        ({"url": "file:///etc/hosts"}, 400, "url"),
        ({"url": "http://[oops"}, 400, "url"),
        ({**CLAIM, "max_results": 0}, 400, "max_results"),
        ({**CLAIM, "max_results": 11}, 400, "max_results"),
        ({**CLAIM, "max_results": True}, 400, "max_results"),
        ({**CLAIM, "max_results": 2.5}, 400, "max_results"),
        ({**CLAIM, "claim_date": "01/02/2024"}, 400, "claim_date"),
        ({**CLAIM, "method": "guess"}, 400, "method"),
        ({**CLAIM, "block_domains": ["fine.org", "not a domain"]}, 400, "block_domains[1]"),
        ({**CLAIM, "evidence": [{"text": "a"}, {"title": "b"}]}, 400, "evidence[1].text"),
        ({**CLAIM, "evidence": [{"text": "a", "url": "javascript:1"}]}, 400, "evidence[0].url"),
        ({**CLAIM, "evidence": ["a"] * 101}, 413, "evidence"),
        ('{"claim": ', 400, None),
        ('{"max_results": NaN}', 400, None),
        ('["a claim"]', 400, None),
        (b'{"claim": "caf\xe9"}', 400, None),
        pytest.param('{"claim": ' + "[" * 50 + "1" + "]" * 50 + "}", 400, None, id="nested"),
        pytest.param("[" * 100_000, 400, None, id="bottomless"),
        pytest.param(" " * (10 * 2**20 + 1), 413, None, id="huge"),
    ],
)
def test_bad_input_is_refused_by_name(anyone, impatient, body, status, field):
    code = "too_large" if status == 413 else "invalid_input"
    assert problem(anyone.post("/api/check", body)) == (status, code, field)
    assert not Check.objects.exists()


def test_other_mistakes_are_json_too(anyone):
    assert problem(anyone.post("/api/nothing"))[:2] == (404, "not_found")
    assert problem(anyone.get("/api/health", headers={"Host": "elsewhere.example"}))[0] == 400
    form = anyone.post("/api/check", "claim=a", "application/x-www-form-urlencoded")
    assert problem(form)[:2] == (415, "unsupported_media_type")
    fetched = anyone.get("/api/check/", headers={"Accept": "text/html"})
    assert problem(fetched)[:2] == (405, "method_not_allowed")
    assert "POST" in fetched["Allow"]


def test_a_fault_is_logged_under_the_request_id_and_not_shown(anyone, monkeypatch, caplog):
    monkeypatch.setattr(readiness, "health", lambda: {}["private detail"])
    caplog.handler.setFormatter(JsonFormatter())
    reply = anyone.get("/api/health", headers={"X-Request-Id": "from-the-proxy"})
    assert problem(reply)[:2] == (500, "internal_error")
    assert b"private detail" not in reply.content
    logged = {json.loads(line)["request_id"] for line in caplog.text.splitlines()}
    assert logged == {"from-the-proxy"}


def test_options_reach_the_check_and_nulls_count_as_left_out(anyone, impatient):
    options = {"max_results": 10, "depth": "fast", "allow_domains": ["https://www.Example.org/"]}
    reply = anyone.post("/api/check", {**CLAIM, "text": None, "url": "", **options})
    assert problem(reply)[:2] == (503, "still_running")
    chosen = Check.objects.get(public_id=reply.json()["id"]).chosen_options
    assert (chosen.max_results, chosen.method.depth) == (10, "fast")
    assert chosen.allow_domains == ("example.org",)


def test_anonymous_callers_get_five_a_minute_and_a_key_has_its_own(anyone, api, impatient):
    anyone.post("/api/check", {})
    replies = [anyone.post("/api/check", CLAIM) for _ in range(6)]
    assert [reply.status_code for reply in replies] == [503] * 5 + [429]
    assert 0 < int(replies[-1]["Retry-After"]) <= 60
    assert problem(api.post("/api/check", CLAIM))[1] == "still_running"
    assert Check.objects.filter(owner_partner=api.key.partner).count() == 1


def test_a_wrong_key_is_refused_and_not_taken_for_no_key(anyone):
    reply = anyone.post("/api/check", CLAIM, headers={"Authorization": "Bearer vf_live_0"})
    assert problem(reply)[:2] == (401, "unauthenticated")


def test_a_failed_check_is_an_error_and_never_unverified(sandbox):
    reply = sandbox.post("/api/check", {"claim": "test:failed"})
    assert problem(reply)[:2] == (503, "search_unavailable")


def test_what_was_not_used_is_named(sandbox):
    result = sandbox.post("/api/check", {**CLAIM, "text": "More.", "max_result": 5}).json()
    assert "max_result" in result["warnings"][-2]
    assert "the text beside it was not" in result["warnings"][-1]


def test_a_paused_desk_says_so_at_once(anyone):
    pauses.set_paused(pauses.CHECKING, True, actor=OPERATOR)
    assert problem(anyone.post("/api/check", CLAIM))[:2] == (503, "paused")
    assert anyone.get("/api/health").json()["status"] == "paused"


def test_only_listed_origins_may_call_from_a_browser(anyone, settings):
    settings.CORS_ALLOWED_ORIGINS = ["https://news.example"]
    asking = {"Origin": "https://news.example", "Access-Control-Request-Method": "POST"}
    allowed = anyone.options("/api/check", headers=asking)
    assert "idempotency-key" in allowed["Access-Control-Allow-Headers"]
    refusal = anyone.post("/api/check", headers={"Origin": "https://news.example"})
    assert refusal["Access-Control-Allow-Origin"] == "https://news.example"
    stranger = anyone.get("/api/health", headers={"Origin": "https://other.example"})
    assert "Access-Control-Allow-Origin" not in stranger
