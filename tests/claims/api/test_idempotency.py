import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from claims.api.housekeeping import tidy
from claims.api.models import StoredReply
from claims.jobs.lease import Lease
from claims.models import Check

BODY = {"claim": "The harbour bridge opened in 1932.", "speaker": "The mayor"}


def send(caller, body=BODY, key="order-1", path="/api/v1/checks"):
    return caller.post(path, body, headers={"Idempotency-Key": key})


def test_a_retry_gets_the_first_answer_and_costs_no_quota(caller_for, partner):
    api = caller_for(partner, checks_per_day=1)
    first = send(api)
    Lease.take(Check.objects.get().pk).finish()
    again = send(api, dict(reversed(BODY.items())))
    assert (again.status_code, again.content) == (202, first.content)
    assert (again["Location"], again["Idempotent-Replayed"]) == (first["Location"], "true")
    assert "Idempotent-Replayed" not in first


def test_a_key_is_refused_for_another_request(api):
    send(api)
    changed = send(api, {**BODY, "speaker": "A clerk"})
    assert (changed.status_code, changed.json()["error"]["code"]) == (409, "idempotency_key_reused")
    assert send(api, key="k" * 256).status_code == 400
    assert Check.objects.count() == 1


def test_keys_belong_to_the_partner(api, other_api, caller_for, partner):
    first = send(api).json()["id"]
    assert send(other_api).json()["id"] != first
    assert send(caller_for(partner)).json()["id"] == first


def test_a_refusal_is_not_remembered(caller_for, partner):
    batch = {"items": [BODY, BODY]}
    small, large = caller_for(partner, checks_per_day=1), caller_for(partner)
    assert send(small, batch, path="/api/v1/batches").status_code == 413
    assert send(large, batch, path="/api/v1/batches").status_code == 202


def test_a_key_is_forgotten_after_a_week(api):
    first = send(api).json()["id"]
    for days, is_same in ((6, True), (8, False)):
        StoredReply.objects.update(created_at=timezone.now() - timedelta(days=days))
        tidy()
        assert (send(api).json()["id"] == first) == is_same


def test_concurrent_retries_make_one_check(transactional_db, caller_for, partner):
    callers = [caller_for(partner) for _ in range(8)]
    together = threading.Barrier(len(callers))

    def retry(caller):
        together.wait()
        try:
            return send(caller)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(callers)) as pool:
        replies = list(pool.map(retry, callers))
    assert {(reply.status_code, reply.content) for reply in replies} == {(202, replies[0].content)}
    assert sum("Idempotent-Replayed" not in reply for reply in replies) == 1
    assert Check.objects.count() == 1
