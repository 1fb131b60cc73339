import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.commands import DeskCommand
from accounts.models import OPERATOR
from claims.answers.display import show_answer, show_comparison
from claims.answers.files import Entry, answers_in_files, answers_in_rows
from claims.answers.results import answer_result, refused_result, set_result
from claims.answers.services import checks_of, submit_answer, submit_answers
from claims.jobs.cancelling import cancel_check
from claims.options import CheckOptions
from claims.services.results import Result
from claims.terminal.arguments import add_check_arguments, check_options
from claims.terminal.running import run_in_foreground
from evidence.library.files import read_document
from verifact.errors import InvalidInputError


class Command(DeskCommand):
    help = "Check AI answers and score each out of 10. Exits with 1 if any score is incomplete."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, help="one answer in each file")
        parser.add_argument("--batch", type=Path, help="answers in JSON Lines, CSV or xlsx")
        parser.add_argument("--compare", action="store_true", help="rank the answers")
        parser.add_argument(
            "--against",
            action="append",
            type=Path,
            default=[],
            metavar="FILE",
            help="judge on this document, and search nowhere; may be repeated",
        )
        parser.add_argument("--json", action="store_true", help="one JSON result a line")
        add_check_arguments(parser)

    def handle(self, **flags: Any) -> None:
        if bool(flags["files"]) == bool(flags["batch"]):
            raise InvalidInputError("Give either the answers' files or --batch.")
        options = check_options(flags)
        documents = [read_document(path) for path in flags["against"]] or None
        if flags["batch"]:
            entries = answers_in_rows(flags["batch"], documents)
        else:
            entries = answers_in_files(flags["files"], documents)

        if flags["compare"]:
            results = iter([self._compare(list(entries), options)])
        else:
            results = (self._check(entry, options) for entry in entries)
        is_incomplete = False
        for result in results:
            is_incomplete = is_incomplete or result["incomplete"]
            if flags["json"]:
                self.emit(result)
            elif flags["compare"]:
                show_comparison(self.console, result)
            else:
                show_answer(self.console, result)
        if is_incomplete:
            sys.exit(1)

    def _check(self, entry: Entry, options: CheckOptions) -> Result:
        try:
            check = submit_answer(actor=OPERATOR, answer=entry.answer, options=options)
        except InvalidInputError as error:
            result = refused_result(error.code, error.message)
        else:
            with self.messages.status("Checking…"):
                result = answer_result(run_in_foreground(check))
        return {"name": entry.answer.name, **result, "id": entry.id}

    def _compare(self, entries: list[Entry], options: CheckOptions) -> Result:
        answers = [entry.answer for entry in entries]
        answer_set = submit_answers(actor=OPERATOR, answers=answers, options=options, compare=True)
        checks = checks_of(answer_set)
        with self.progress() as progress:
            try:
                for check in progress.track(checks, description="Checking"):
                    run_in_foreground(check)
            except KeyboardInterrupt:
                for check in checks_of(answer_set):
                    cancel_check(check, OPERATOR)
                raise
        return set_result(answer_set)
