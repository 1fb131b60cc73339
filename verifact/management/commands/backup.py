from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from verifact.operations.backups import back_up


# Not a DeskCommand, which would migrate first: a backup is what one takes before an upgrade.
class Command(BaseCommand):
    help = "Write the whole desk to one new file. The desk may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Wrote {file} ({file.stat().st_size / 1e6:,.1f} MB).")
