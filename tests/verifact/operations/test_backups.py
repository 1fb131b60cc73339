import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from accounts.models import AuditEntry
from claims.publishing.feedback import submit_feedback
from claims.publishing.signing import public_key
from evidence.index import service as index
from evidence.library.sample import install_sample_once
from tests.support.desk import READER
from tests.support.publishing import published
from tests.support.records import finished_check
from verifact.copying import every_table
from verifact.errors import ConflictError, UnreadableError
from verifact.operations.backups import back_up, restore

pytestmark = pytest.mark.django_db(transaction=True)


def every_row():
    def plain(value):
        return bytes(value) if isinstance(value, memoryview) else value

    return {
        model._meta.db_table: [
            list(map(plain, row)) for row in model._base_manager.order_by("pk").values_list()
        ]
        for model in every_table()
    }


def test_a_round_trip_gives_back_every_table(tmp_path, checker, editor):
    install_sample_once()
    claim = published(author=checker, approver=editor).claim
    submit_feedback(actor=READER, claim=claim, kind="appeal", comment="Tiếng Việt 🗼")
    public_key()
    before, file = every_row(), tmp_path / "desk.backup"

    back_up(file)
    finished_check("Work that came after the backup.")
    with pytest.raises(ConflictError, match="--replace"):
        restore(file)
    restore(file, replace=True)

    assert AuditEntry._base_manager.filter(action="desk.restored").delete()[0] == 1
    assert every_row() == before
    assert index.search(["library"], "Eiffel", by_meaning=False)
    assert finished_check("Work goes on afterwards.").status == "succeeded"
    assert [path.name for path in tmp_path.iterdir()] == ["desk.backup"]
    with pytest.raises(ConflictError, match="already exists"):
        back_up(file)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="The file is the same for both stores.")
def test_a_cut_off_or_later_backup_is_refused_and_changes_nothing(tmp_path):
    finished_check()
    before, later, cut = every_row(), tmp_path / "later", tmp_path / "cut"
    back_up(later)
    cut.write_bytes(later.read_bytes()[:100_000])
    with closing(sqlite3.connect(later)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (9999, 'claims', '0999_later', '')")

    for file, cause in ((later, "later VeriFact"), (cut, "not a whole|damaged")):
        with pytest.raises(UnreadableError, match=cause):
            restore(file, replace=True)
    assert every_row() == before
