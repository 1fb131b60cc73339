from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from importlib import import_module
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.utils.module_loading import module_has_submodule
from rich.table import Table
from rich.text import Text

from accounts.commands import DeskCommand
from verifact.diagnosis import Diagnosis, Health

_COLOURS = {Health.OK: "green", Health.OFF: "dim", Health.WARNING: "yellow", Health.FAILED: "red"}


class Command(DeskCommand):
    help = "Say which providers, models and services work, and what to do about the others."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--quick", action="store_true", help="call no outside service and load no model"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object a line")

    def handle(self, *, quick: bool, json: bool, **options: Any) -> None:
        with self.messages.status("Checking"):
            diagnoses = list(_examine(live=not quick))
        if json:
            for diagnosis in diagnoses:
                self.emit(asdict(diagnosis))
        else:
            self._show(diagnoses)
        if failed := [each.name for each in diagnoses if each.health is Health.FAILED]:
            raise CommandError(f"Not working: {', '.join(failed)}.")

    def _show(self, diagnoses: list[Diagnosis]) -> None:
        width = max(len(each.name) for each in diagnoses)
        for area in dict.fromkeys(each.area for each in diagnoses):
            table = Table.grid(padding=(0, 2))
            table.add_column(width=9)
            table.add_column(width=width)
            table.add_column(overflow="fold")
            for each in (each for each in diagnoses if each.area == area):
                health = Text(f"  {each.health}", _COLOURS[each.health])
                table.add_row(health, Text(each.name), Text(f"{each.detail} {each.remedy}".strip()))
            self.console.print(area, style="bold")
            self.console.print(table)


def _examine(*, live: bool) -> Iterator[Diagnosis]:
    for app in apps.get_app_configs():
        if app.module and module_has_submodule(app.module, "doctor"):
            try:
                yield from import_module(f"{app.name}.doctor").checks(live=live)
            except Exception as error:
                # One broken part, such as the database, must not hide the state of the others.
                reason = str(error).strip().partition("\n")[0] or type(error).__name__
                remedy = "Mend any other failure first."
                yield Diagnosis("Not checked", app.name, Health.FAILED, reason, remedy)
