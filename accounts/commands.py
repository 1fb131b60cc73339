"""What every `verifact` command shares."""

import json
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection
from filelock import FileLock
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from verifact.migrating import pending_migrations


def migrate_if_needed() -> None:
    with FileLock(settings.VERIFACT_HOME / "migrate.lock"):
        if pending_migrations():
            call_command("migrate", verbosity=0, interactive=False)


def prepare_embedded_database() -> None:
    # A shared database is migrated on purpose, never as a side effect.
    if connection.vendor == "sqlite":
        migrate_if_needed()


class DeskCommand(BaseCommand):
    """Works in an empty data folder, and keeps standard output for results."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {"--pythonpath", "--settings", "--verbosity", "--version"}

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare_embedded_database()
        self._colour: dict[str, Any] = {"no_color": options["no_color"] or None}
        if options["force_color"]:
            self._colour["force_terminal"] = True
        return super().execute(*args, **options)

    def emit(self, value: object) -> None:
        """One line of `--json` output."""
        self.stdout.write(json.dumps(value, ensure_ascii=False, default=str))
        self.stdout.flush()

    @cached_property
    def console(self) -> Console:
        return self._console_on(self.stdout)

    @cached_property
    def messages(self) -> Console:
        """For progress and problems, on standard error."""
        return self._console_on(self.stderr)

    def progress(self) -> Progress:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        return Progress(*columns, console=self.messages, redirect_stdout=False)

    def _console_on(self, wrapper: Any) -> Console:
        # Users' text is never read as markup.
        return Console(
            file=wrapper._out, markup=False, emoji=False, highlight=False, **self._colour
        )
