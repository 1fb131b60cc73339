from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.commands import DeskCommand
from accounts.models import OPERATOR
from evidence.factchecks.importing import ImportReport, import_checks
from evidence.factchecks.store import PUBLIC_COLLECTION
from evidence.index import service as index
from verifact.errors import InvalidInputError

_SUFFIXES = {".html", ".htm", ".json", ".jsonld", ".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx"}


class Command(DeskCommand):
    help = "Import published fact checks: a ClaimReview feed, JSON-LD, saved pages, or rows."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file or folder")
        parser.add_argument("--json", action="store_true", help="print one JSON object a file")

    def handle(self, *args: Any, **options: Any) -> None:
        files = list(_files(options["paths"]))
        faulty = sum(not self._import(path, as_json=options["json"]) for path in files)
        with self.progress() as bar:
            task = bar.add_task("Indexing", visible=False)
            index.embed_pending(
                PUBLIC_COLLECTION,
                lambda done, total: bar.update(task, completed=done, total=total, visible=True),
            )
        if faulty:
            raise CommandError(f"{faulty} of {len(files)} files could not be read in full.")

    def _import(self, path: Path, *, as_json: bool) -> bool:
        try:
            with self.messages.status("Reading") as status:
                report = import_checks(
                    actor=OPERATOR, source=path, progress=lambda n: status.update(f"Read {n:,}")
                )
        except InvalidInputError as error:
            self.messages.print(error.message, soft_wrap=True)
            if as_json:
                failure = {"code": error.code, "message": error.message}
                self.emit({"file": str(path), "status": "error", "error": failure})
            return False
        for problem in report.problems:
            self.messages.print(f"{path.name}: {problem}", soft_wrap=True)
        if as_json:
            self.emit({"file": str(path), "status": "success", **asdict(report)})
        else:
            self.console.print(f"{path.name}: {_in_words(report)}", soft_wrap=True)
        return not report.skipped


def _files(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif inside := sorted(p for p in path.iterdir() if p.suffix.lower() in _SUFFIXES):
            yield from inside
        else:
            raise InvalidInputError(f"{path} holds no saved pages, JSON or tables.")


def _in_words(report: ImportReport) -> str:
    words = f"{report.added:,} added, {report.updated:,} updated, {report.unchanged:,} known"
    if report.skipped:
        words += f", {report.skipped:,} skipped"
    if report.unknown_ratings:
        words += f". Ratings that are not in the table: {report.unknown_ratings:,}"
    return f"{words}."
