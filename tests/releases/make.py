"""Make this version's fixture: `python -m tests.releases.make`. It runs the real models."""

import json
import lzma
import os
import tempfile
from pathlib import Path

import django

from tests.support.web import ImitationWeb
from verifact import __version__

FOLDER = Path(__file__).parent
# Django's own tables, and those that only running processes fill.
MAY_BE_EMPTY = ("auth.", "axes.", "sessions.", "jobs.", "accounts.User_")


def main():
    with tempfile.TemporaryDirectory() as home, ImitationWeb() as web:
        # No setting or key of this machine, in .env or the environment, may reach the fixture.
        os.chdir(home)
        for name in list(os.environ):
            if name.startswith("VERIFACT_") or name.endswith("_API_KEY"):
                del os.environ[name]
        os.environ.update(VERIFACT_HOME=home, DATABASE_URL="", REDIS_URL="", **web.environment())
        os.environ["DJANGO_SETTINGS_MODULE"] = "verifact.settings"
        django.setup()
        _make(web, Path(home, "backup"))


def _make(web, backup):
    from django.contrib.sessions.models import Session

    from accounts.commands import migrate_if_needed
    from tests.releases.use import Day
    from verifact.copying import every_table
    from verifact.operations.backups import back_up

    migrate_if_needed()
    record = Day(web).live()
    Session.objects.all().delete()
    rows = {table._meta.label: table._base_manager.count() for table in every_table()}
    if empty := [t for t, count in rows.items() if not count and not t.startswith(MAY_BE_EMPTY)]:
        raise SystemExit(f"Nothing in tests/releases/use.py fills {', '.join(empty)}.")
    back_up(backup)
    (FOLDER / f"{__version__}.sqlite3.xz").write_bytes(lzma.compress(backup.read_bytes()))
    recorded = json.dumps({"rows": rows, **record}).encode()
    (FOLDER / f"{__version__}.json.xz").write_bytes(lzma.compress(recorded))


if __name__ == "__main__":
    main()
