"""A desk made by each release still works. Never make a released version's fixture again."""

import json
import lzma
from pathlib import Path

import pytest
from django.conf import global_settings
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse
from django.utils.html import escape

from accounts.models import OPERATOR, User
from claims.answers.models import AnswerSet
from claims.editorial.models import Ticket
from claims.models import Check, Claim, Verdict
from claims.publishing.auditing import audit_bundle
from claims.publishing.models import Feedback, Publication
from claims.publishing.redaction import redact_claim, redact_snapshot
from claims.publishing.signing import public_key
from claims.services.verdicts import redecide
from evidence.index import service as index
from evidence.models import Snapshot
from tests.releases import use
from tests.support.desk import acting
from tests.support.publishing import tables_holding
from tests.support.records import finished_check
from verifact import __version__
from verifact.copying import every_table
from verifact.operations.backups import restore

FOLDER = Path(__file__).parent
RELEASES = sorted(file.name.removesuffix(".json.xz") for file in FOLDER.glob("*.json.xz"))
PAGES = [
    "/fact-checks/",
    "/fact-checks/feed.atom",
    "/corrections/",
    "/methodology/",
    "/logo.png",
    "/desk/?show=all",
    "/desk/feedback/",
    "/desk/sources/",
    "/desk/insight/",
    "/desk/audit/",
    "/desk/controls/",
]


def test_this_version_has_a_fixture():
    assert __version__ in RELEASES, "Make it with: python -m tests.releases.make"


@pytest.fixture(params=RELEASES)
def recorded(request, transactional_db, tmp_path):
    """What the release recorded. Its desk is migrated, and restored into the tests' database."""

    def unpacked(ending):
        return lzma.decompress((FOLDER / f"{request.param}.{ending}.xz").read_bytes())

    (tmp_path / "backup").write_bytes(unpacked("sqlite3"))
    restore(tmp_path / "backup", replace=True)
    ContentType.objects.clear_cache()
    yield json.loads(unpacked("json"))
    ContentType.objects.clear_cache()


def test_a_released_desk_is_migrated_read_and_worked_on(recorded, client, settings):
    """One test, because migrating takes most of the time."""
    read_every_row(recorded["rows"])
    for path, reply in recorded["replies"].items():
        now = client.get(path, headers={"Authorization": f"Bearer {recorded['key']}"})
        assert_still_holds(now.json(), reply, path)
    assert audit_bundle(recorded["proof"], key=public_key()).problems == ()
    open_what_readers_hold(client)
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    client.post("/sign-in/", {"username": "admin", "password": use.PASSWORD})
    open_the_desk(client)
    work_on()


def read_every_row(counts):
    for table in every_table():
        rows = list(table._base_manager.all())
        assert len(rows) >= counts.get(table._meta.label, 0), table
        assert all(str(row) for row in rows), table
    for verdict in Verdict.objects.all():
        assert sum(redecide(verdict).probabilities.values()) == pytest.approx(1, abs=0.01)


def assert_still_holds(now, then, where):
    """Replies may gain fields. They may not lose or change one."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert name in now, (where, name, now)
            assert_still_holds(now[name], value, f"{where} {name}")
    elif isinstance(then, list):
        for each_now, each_then in zip(now, then, strict=True):
            assert_still_holds(each_now, each_then, where)
    else:
        assert now == then, where


def assert_shows(client, path, words="", status=200):
    page = client.get(path)
    assert page.status_code == status, path
    assert escape(words).encode() in page.getvalue(), path


def open_what_readers_hold(client):
    for each in Publication.objects.all():
        words, status = ("", 451) if each.redacted_at else (each.edition.headline, 200)
        assert_shows(client, each.get_absolute_url(), words, status)
    for each in Feedback.objects.filter(partner=None):
        assert_shows(client, f"/feedback/{each.public_id}/", each.outcome)
    for each in AnswerSet.objects.filter(is_comparison=True):
        assert_shows(client, f"/answers/{each.public_id}/", use.FERRY)
    for each in Check.objects.filter(owner_user=None, channel="page"):
        assert_shows(client, f"/checks/{each.public_id}/", each.entries.first().claim.text)


def open_the_desk(client):
    for path in PAGES:
        assert_shows(client, path)
    assert_shows(client, "/desk/insight/export/?undecided", use.TOLL)
    for ticket in Ticket.objects.visible_to(OPERATOR):
        assert_shows(client, f"/desk/claims/{ticket.claim.public_id}/", ticket.claim.text)
    for model in admin.site._registry:
        if row := model._base_manager.order_by("pk").first():
            name = f"admin:{model._meta.app_label}_{model._meta.model_name}_change"
            assert_shows(client, reverse(name, args=[row.pk]))


def work_on():
    assert index.search(["library"], "ferry", by_meaning=False)
    assert finished_check("Work goes on after the upgrade.").status == "succeeded"

    # Real checks have spread these words further than any hand-made record would.
    owner, reason = acting(User.objects.get(username="admin")), "A court order."
    for claim in Claim.objects.filter(text__in=[use.OPENED, use.LENGTH], merged_into=None):
        redact_claim(actor=owner, claim=claim, reason=reason)
    redact_snapshot(actor=owner, snapshot=Snapshot.objects.get(title="The bridge"), reason=reason)
    for words in ("bridge opened in 1932", "900 metres", "did open then", "six lanes of traffic"):
        assert tables_holding(words) == [], words
