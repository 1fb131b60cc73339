from argparse import ArgumentParser
from typing import Any

from accounts.commands import DeskCommand
from accounts.models import OPERATOR, Visibility
from evidence.library.ingest import Ingestion, embed_library
from evidence.library.models import COLLECTIONS


class Command(DeskCommand):
    help = "Add files, folders and web pages to the library. Running it again resumes or updates."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "targets",
            nargs="+",
            metavar="PATH_OR_URL",
            help="text, Markdown, HTML, PDF, Word, CSV, xlsx or JSON Lines; a folder; an address",
        )
        parser.add_argument(
            "--visibility",
            choices=list(COLLECTIONS),
            help="whose checks may quote them: anyone's, or only the desk's "
            "(default: as before, or public for a new source)",
        )
        parser.add_argument("--json", action="store_true", help="print the totals as JSON")

    def handle(
        self, *args: Any, targets: list[str], visibility: str | None, **options: Any
    ) -> None:
        with self.progress() as bars:
            reading = bars.add_task("Reading documents", total=None)
            ingestion = Ingestion(
                OPERATOR,
                Visibility(visibility) if visibility else None,
                on_problem=lambda message: self.messages.print(
                    message, style="red", soft_wrap=True
                ),
                on_progress=lambda tally: bars.update(reading, completed=tally.read),
            )
            for target in targets:
                ingestion.add(target)
            tally = ingestion.finish()
            bars.update(reading, total=tally.read)
            if tally.read:
                indexing = bars.add_task("Indexing passages", total=None, visible=False)
                embed_library(
                    lambda done, of: bars.update(indexing, completed=done, total=of, visible=True)
                )
        if options["json"]:
            self.emit(vars(tally))
        else:
            self.console.print(str(tally), soft_wrap=True)
        if tally.failed or not tally.read:
            raise SystemExit(1)
