import sqlite3
from contextlib import ExitStack, closing, contextmanager

import pytest
from django.db import connection

from accounts.models import OPERATOR
from claims.jobs.waiting import MAX_WAITING, place_to_wait
from claims.models import Check, Submission
from claims.sent import Sent
from claims.services.submissions import submit
from verifact.errors import OverloadedError

CLAIM = {"claim": "Water is wet."}


@pytest.mark.django_db
def test_a_full_queue_refuses_more_of_that_priority_only(client, settings):
    settings.VERIFACT_MAX_QUEUED = {"INTERACTIVE": 1, "BATCH": 1}
    submit(actor=OPERATOR, sent=Sent(**CLAIM), priority=Check.Priority.BATCH)
    with pytest.raises(OverloadedError):
        submit(actor=OPERATOR, sent=Sent(**CLAIM), priority=Check.Priority.BATCH)

    assert client.post("/", CLAIM).status_code == 302
    for refused in (client.post("/", CLAIM), client.post("/api/check", CLAIM, "application/json")):
        assert (refused.status_code, refused["Retry-After"]) == (503, "30")
    assert Submission.objects.count() == 2


@contextmanager
def no_room_left():
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        # SQLite answers this as it does a full disk.
        cursor.execute("PRAGMA max_page_count=1")
    try:
        yield
    finally:
        connection.close()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It fills SQLite's own file.")
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("address", ["/", "/api/check"])
def test_a_full_disk_gives_a_clear_error_and_leaves_nothing_half_saved(client, address):
    text = "Water is wet. " * 10_000
    body = (
        {"data": {"claim": text}}
        if address == "/"
        else {"data": {"text": text}, "content_type": "application/json"}
    )
    with no_room_left():
        response = client.post(address, **body)

    assert response.status_code == 503
    assert "disk is full" in response.text
    assert not Submission.objects.exists()
    assert client.post("/", CLAIM).status_code == 302


@pytest.mark.django_db
def test_a_caller_with_no_place_to_wait_is_refused_before_anything_is_stored(client):
    with ExitStack() as others:
        for _ in range(MAX_WAITING):
            others.enter_context(place_to_wait())
        refused = client.post("/api/check", CLAIM, "application/json")
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "overloaded")
    assert refused["Retry-After"]
    assert not Submission.objects.exists()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It holds SQLite's one write lock.")
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("address", ["/", "/api/check"])
def test_a_long_write_elsewhere_is_overload_and_not_a_fault(client, address):
    kind = {"content_type": "application/json"} if address != "/" else {}
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA busy_timeout=1")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other, closing(connection):
        other.execute("BEGIN IMMEDIATE")
        refused = client.post(address, CLAIM, **kind)
    assert (refused.status_code, refused["Retry-After"]) == (503, "30")
    assert "database is busy" in refused.text
