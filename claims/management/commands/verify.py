import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.commands import DeskCommand
from accounts.models import OPERATOR
from claims.options import CheckOptions
from claims.sent import Sent
from claims.services.results import Result, check_result, error_result
from claims.services.submissions import submit
from claims.terminal.arguments import add_check_arguments, check_options
from claims.terminal.batch import Batch
from claims.terminal.display import show_result
from claims.terminal.running import run_in_foreground
from evidence.library.files import read_document
from verifact.errors import VeriFactError
from verifact.files.dates import parse_date


class Command(DeskCommand):
    help = "Check a claim, an article, or a file of claims. Exits with 1 if any check failed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("claim", nargs="?", help="one claim, in quotation marks")
        what.add_argument("--url", help="an article on the web")
        what.add_argument("--file", type=Path, help="an article, transcript or AI answer")
        what.add_argument("--batch", type=Path, help="claims in JSON Lines, CSV or xlsx")
        parser.add_argument("--date", help="when the claim was made, such as 2024-05-31")
        parser.add_argument("--speaker", default="", help="who made the claim")
        parser.add_argument("--json", action="store_true", help="one JSON result a line")
        add_check_arguments(parser)

    def handle(self, **flags: Any) -> None:
        self._as_json = flags["json"]
        try:
            options = check_options(flags)
            if flags["batch"]:
                failures = self._verify_batch(flags["batch"], options)
            else:
                failures = self._verify_one(_sent(flags), options)
        except VeriFactError as error:
            if self._as_json:
                self.emit({"id": None, **error_result(error.code, error.message)})
            raise
        if failures:
            sys.exit(1)

    def _verify_one(self, sent: Sent, options: CheckOptions) -> int:
        check = submit(actor=OPERATOR, sent=sent, options=options)
        with self.messages.status("Checking…"):
            result = check_result(run_in_foreground(check))
        self._print(result)
        return int(result["status"] != "success")

    def _verify_batch(self, path: Path, options: CheckOptions) -> int:
        failures = 0
        with Batch.open(path, options) as batch, self.progress() as progress:
            if batch.resumed_rows:
                self.messages.print("Resuming: rows that were already checked are not run again.")
            for result in progress.track(batch.results(), batch.size, description="Checking"):
                self._print(result)
                failures += result["status"] != "success"
        if failures:
            self.messages.print(f"{failures} of {batch.size} rows could not be checked.")
        return failures

    def _print(self, result: Result) -> None:
        if self._as_json:
            self.emit(result)
        else:
            show_result(self.console, result)


def _sent(flags: dict[str, Any]) -> Sent:
    document = read_document(flags["file"]) if flags["file"] else None
    return Sent(
        claim=flags["claim"] or "",
        text=document.text if document else "",
        title=document.title if document else "",
        url=flags["url"] or "",
        claim_date=parse_date(flags["date"]) or (document.published if document else None),
        speaker=flags["speaker"],
    )
