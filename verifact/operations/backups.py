"""A backup is one SQLite file, whichever store it came from, so either store can restore it."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts import audit
from accounts.commands import migrate_if_needed
from accounts.models import OPERATOR
from claims.jobs.readiness import require_database
from verifact.copying import attached, copy_database, is_in_use
from verifact.errors import ConflictError, InvalidInputError, UnreadableError, VeriFactError

DATABASE_FILE = Path(settings.VERIFACT_EMBEDDED_DATABASE["NAME"]).name


def back_up(target: Path) -> None:
    """A consistent copy, taken while the desk runs. The file appears only when it is whole."""
    if target.exists():
        raise ConflictError(f"{target} already exists. Choose another name.")
    if not target.parent.is_dir():
        raise InvalidInputError(f"There is no folder {target.parent}.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        copy = Path(folder, DATABASE_FILE)
        if connection.vendor == "sqlite":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(copy)])
        else:
            require_database()
            _migrate(copy)
            with attached(copy) as alias:
                copy_database(source="default", target=alias)
        with closing(sqlite3.connect(copy)) as database:
            # Folds the write-ahead log into the one file.
            database.execute("PRAGMA journal_mode=DELETE")
        copy.chmod(0o600)
        copy.replace(target)


def restore(source: Path, *, replace: bool = False) -> int:
    """All of the backup or none of it. Returns the number of rows."""
    _require_a_backup(source)
    migrate_if_needed()
    if is_in_use() and not replace:
        raise ConflictError("This desk already holds work. Add --replace to overwrite all of it.")
    with tempfile.TemporaryDirectory(dir=settings.VERIFACT_HOME, prefix=".restore-") as folder:
        copy = Path(shutil.copyfile(source, Path(folder, DATABASE_FILE)))
        _migrate(copy)
        with attached(copy) as alias:
            rows = copy_database(source=alias, target="default")
    audit.record(OPERATOR, "desk.restored", rows=rows)
    return rows


def _require_a_backup(source: Path) -> None:
    if not source.is_file():
        raise InvalidInputError(f"There is no file {source}.")
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as database:
            (health,) = database.execute("PRAGMA quick_check(1)").fetchone()
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise UnreadableError(f"{source} is not a whole VeriFact backup: {error}.") from error
    if health != "ok" or ("claims", "0001_initial") not in applied:
        raise UnreadableError(f"{source} is damaged, or is not a VeriFact backup.")
    if applied - set(MigrationLoader(None).disk_migrations):
        raise UnreadableError(f"{source} was made by a later VeriFact. Upgrade, then restore it.")


def _migrate(file: Path) -> None:
    """In a process of its own, where it is the only database that a data migration can reach."""
    embedded = {"VERIFACT_HOME": str(file.parent), "DATABASE_URL": "", "REDIS_URL": ""}
    run = subprocess.run(
        [sys.executable, "-m", "verifact", "migrate"],
        env=os.environ | embedded | {"DJANGO_SETTINGS_MODULE": "verifact.settings"},
        capture_output=True,
        text=True,
    )
    if run.returncode:
        cause = run.stderr.strip().rpartition("\n")[2]
        raise VeriFactError(f"The backup's tables could not be brought up to date: {cause}")
