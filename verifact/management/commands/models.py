import shutil
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from rich.table import Table

from accounts.commands import DeskCommand
from evidence.runtime import get_models
from verifact.nlp.loading import LazyModel


class Command(DeskCommand):
    help = "List the models, or download them for a machine that will have no network."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", nargs="?", choices=["list", "download"], default="list")
        parser.add_argument(
            "--everyday", action="store_true", help="only those that an English check needs"
        )
        parser.add_argument(
            "--to", type=Path, metavar="FOLDER", help="also copy them here, and print the settings"
        )

    def handle(self, *, action: str, everyday: bool, to: Path | None, **options: Any) -> None:
        models = get_models()
        wanted = models.everyday() if everyday else models.by_role().values()
        chosen = list({model.setting: model for model in wanted}.values())
        if action == "list":
            self._list(chosen)
            return
        for model in chosen:
            if model.local_folder() is None:
                self.messages.print(f"Downloading {model.name}")
            folder = model.folder
            if to:
                copy = shutil.copytree(folder, to / Path(model.name).name, dirs_exist_ok=True)
                self.stdout.write(f"{model.setting}={Path(copy).resolve()}")

    def _list(self, models: list[LazyModel[Any]]) -> None:
        table = Table("Setting", "Model", "On this machine", box=None)
        for column in table.columns:
            column.overflow = "fold"
        for model in models:
            table.add_row(model.setting, model.name, "yes" if model.local_folder() else "no")
        self.console.print(table)
