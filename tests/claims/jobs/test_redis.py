"""Delivery through a real Redis, with RQ's worker in this process."""

import threading

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import OPERATOR
from claims.jobs import queues, worker
from claims.jobs.calls import call_on_worker
from claims.jobs.models import Worker
from claims.jobs.readiness import live_workers, loaded_models
from claims.jobs.sweeper import sweep
from claims.models import Check
from claims.sent import Sent
from claims.services.submissions import submit
from verifact.errors import InvalidInputError, UnavailableError, VeriFactError
from verifact.files.dates import parse_date
from verifact.nlp.text import one_line

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("server_mode")]


def queued():
    return submit(actor=OPERATOR, sent=Sent(claim="The bridge opened in 1932.", documents=()))


def drain():
    worker.listener_on(queues.CHECKS).work(burst=True)
    return set(Check.objects.values_list("status", flat=True))


@pytest.fixture
def answering():
    """A worker that answers one call."""

    def answer():
        worker.listener_on(queues.CALLS).work(max_jobs=1, max_idle_time=60)
        connection.close()

    Worker.objects.create(name="here", seen_at=timezone.now(), loaded_models=["nli"])
    thread = threading.Thread(target=answer)
    thread.start()
    yield
    thread.join()


def test_a_submission_reaches_a_worker():
    queued()
    assert drain() == {"succeeded"}


def test_the_sweeper_refills_an_emptied_redis_once(redis_server):
    queued(), queued()
    redis_server.client().flushall()
    assert drain() == {"queued"}
    sweep(), sweep()
    assert queues.get_queue(queues.CHECKS).count == 2
    assert drain() == {"succeeded"}


def test_a_submission_is_accepted_while_redis_is_down(redis_server, monkeypatch):
    monkeypatch.setattr("claims.jobs.dispatch.QUIET_SECONDS", 0)
    redis_server.stop()
    assert queued().status == "queued"
    redis_server.start()
    sweep()
    assert drain() == {"succeeded"}


def test_a_call_returns_the_workers_result(answering):
    assert call_on_worker(one_line, text="a\n b") == "a b"
    assert (live_workers(), loaded_models()["nli"], loaded_models()["embedder"]) == (1, True, False)


def test_a_call_raises_the_workers_error(answering):
    with pytest.raises(InvalidInputError, match="not a date"):
        call_on_worker(parse_date, value="soon")


def test_a_crash_in_a_call_gives_away_no_details(answering):
    with pytest.raises(VeriFactError, match=r"^The worker failed with TypeError\.$"):
        call_on_worker(one_line, secret="x")


def test_a_call_says_why_it_cannot_be_answered(redis_server):
    assert loaded_models() is None
    with pytest.raises(UnavailableError, match="No worker is running"):
        call_on_worker(one_line, text="")
    Worker.objects.create(name="busy", seen_at=timezone.now())
    with pytest.raises(UnavailableError, match="within 1 second"):
        call_on_worker(one_line, timeout=1, text="")
    redis_server.stop()
    with pytest.raises(UnavailableError, match="Redis is down"):
        call_on_worker(one_line, text="")
