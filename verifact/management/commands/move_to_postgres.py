from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, connections

from accounts.commands import DeskCommand, migrate_if_needed
from accounts.models import Partner, User
from claims.jobs.readiness import require_connection, require_database
from claims.models import Submission
from evidence.index.models import Collection
from evidence.library.models import COLLECTIONS, SAMPLE_SOURCE, LibraryDocument
from verifact.copying import copy_database, every_table

SOURCE = "embedded"


class Command(DeskCommand):
    help = "Copy the embedded installation in VERIFACT_HOME, whole, into the new DATABASE_URL."

    def handle(self, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the Postgres database to move into.")
        file = _open_source()
        require_database(SOURCE, remedy="DATABASE_URL= verifact migrate")
        require_connection()
        migrate_if_needed()
        if _is_in_use():
            raise CommandError(
                "The Postgres database already holds a desk's work, which this would replace. "
                "Point DATABASE_URL at an empty database."
            )
        with self.progress() as bars:
            bar = bars.add_task("Copying tables", total=len(every_table()))
            rows = copy_database(
                source=SOURCE, target="default", on_table=lambda *_: bars.advance(bar)
            )
        self.console.print(
            f"Moved {rows:,} rows into Postgres. {file} is unchanged, and no longer used.\n"
            f"Give every machine the same VERIFACT_SECRET_KEY: the one that you had set, or else "
            f"the contents of {settings.VERIFACT_HOME / 'secret_key'}.",
            soft_wrap=True,
        )


def _open_source() -> Path:
    embedded = dict(settings.VERIFACT_EMBEDDED_DATABASE)
    file = Path(embedded["NAME"])
    if not file.is_file():
        raise CommandError(f"There is no {file}. Set VERIFACT_HOME to the embedded data folder.")
    connections.settings[SOURCE] = connections.configure_settings({"default": embedded})["default"]
    return file


def _is_in_use() -> bool:
    """Set-up leaves only the starting lists and the sample library."""
    own_work = (
        User.objects.all(),
        Partner.objects.all(),
        Submission.objects.all(),
        LibraryDocument.objects.exclude(source=SAMPLE_SOURCE),
        Collection.objects.exclude(name__in=COLLECTIONS.values()).filter(size__gt=0),
    )
    return any(rows.exists() for rows in own_work)
