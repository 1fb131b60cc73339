from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.commands import DeskCommand
from verifact.operations.backups import restore


class Command(DeskCommand):
    help = "Fill this desk from a backup of either store. Stop the server and workers first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite a desk that has work")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        self.stdout.write(f"Restored {restore(file, replace=replace):,} rows from {file}.")
