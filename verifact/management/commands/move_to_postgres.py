from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.commands import DeskCommand, migrate_if_needed
from claims.jobs.readiness import require_connection, require_database
from verifact.copying import attached, copy_database, every_table, is_in_use


class Command(DeskCommand):
    help = "Copy the embedded installation in VERIFACT_HOME, whole, into the new DATABASE_URL."

    def handle(self, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the Postgres database to move into.")
        file = Path(settings.VERIFACT_EMBEDDED_DATABASE["NAME"])
        if not file.is_file():
            raise CommandError(f"There is no {file}. Set VERIFACT_HOME to the old data folder.")
        require_connection()
        with attached(file) as source:
            require_database(source, remedy="DATABASE_URL= verifact migrate")
            migrate_if_needed()
            if is_in_use():
                raise CommandError(
                    "The Postgres database already holds a desk's work, which this would replace. "
                    "Point DATABASE_URL at an empty database."
                )
            with self.progress() as bars:
                bar = bars.add_task("Copying tables", total=len(every_table()))
                rows = copy_database(
                    source=source, target="default", on_table=lambda *_: bars.advance(bar)
                )
        self.console.print(
            f"Moved {rows:,} rows into Postgres. {file} is unchanged, and no longer used.\n"
            "Give every machine the same VERIFACT_SECRET_KEY: the one that you had set, or else "
            f"the contents of {settings.VERIFACT_HOME / 'secret_key'}.",
            soft_wrap=True,
        )
