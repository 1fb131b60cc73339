import threading

import pytest
from django.db import connection, transaction

from claims.api import feed
from claims.api.housekeeping import tidy
from claims.models import Check, Event


def test_the_feed_goes_on_from_its_cursor(sandbox):
    done, failed = sandbox.check(external_id="a"), sandbox.check("test:failed")
    page = sandbox.get("/api/v1/changes").json()
    assert [(c["type"], c["data"]["check_id"], c["test"]) for c in page["results"]] == [
        ("check.completed", done["id"], True),
        ("check.failed", failed["id"], True),
    ]
    assert page["results"][1]["data"]["error"] == failed["error"]
    assert sandbox.ids("changes", type="check.failed") == [page["next_cursor"]]

    quiet = sandbox.get("/api/v1/changes", {"cursor": page["next_cursor"]}).json()
    assert (quiet["results"], quiet["next_cursor"]) == ([], page["next_cursor"])
    sandbox.check()
    assert len(sandbox.ids("changes", cursor=page["next_cursor"])) == 1


@pytest.mark.parametrize("lateness", [1, feed.LOOK_BACK + 1])
def test_an_event_with_an_earlier_id_is_not_skipped(api, lateness):
    run = Check.objects.get(public_id=api.check()["id"])
    Event.objects.create(pk=50_000, kind="completed", run=run)
    [cursor] = api.ids("changes")
    late = Event.objects.create(pk=50_000 - lateness, kind="failed", run=run)
    if lateness > feed.LOOK_BACK:
        tidy()
    assert api.ids("changes", cursor=cursor) == [late.public_id]


def test_a_slow_commit_is_read_after_the_quick_one(transactional_db, api):
    run = Check.objects.get(public_id=api.check()["id"])
    written, may_commit = threading.Event(), threading.Event()

    def write_slowly():
        with transaction.atomic():
            Event.objects.create(kind="failed", run=run)
            written.set()
            # SQLite has one writer at a time: there the quick one waits, and this must give way.
            may_commit.wait(0.1 if connection.vendor == "sqlite" else 60)
        connection.close()

    slow = threading.Thread(target=write_slowly)
    slow.start()
    written.wait(60)
    Event.objects.create(kind="completed", run=run)
    seen = api.ids("changes")
    may_commit.set()
    slow.join()
    seen += api.ids("changes", cursor=seen[-1])
    assert sorted(seen) == sorted(Event.objects.values_list("public_id", flat=True))
