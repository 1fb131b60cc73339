import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from rich.text import Text

from accounts.commands import DeskCommand
from claims.detection import detect_claims
from claims.services.results import Result
from evidence.library.files import read_document
from evidence.runtime import get_models
from verifact.errors import InvalidInputError
from verifact.files.dates import parse_date
from verifact.files.rows import BadRow, Column, Row, read_rows
from verifact.nlp.text import normalise, one_line

_COLUMNS = [
    Column("id"),
    Column("text", aliases=("response", "answer", "sentence", "article"), required=True),
    Column("claim_date", aliases=("date",)),
    Column("speaker"),
    Column("title"),
]


class Command(DeskCommand):
    help = "List the claims worth checking in a text. Exits with 1 if a row could not be read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("text", nargs="?", help="a text, in quotation marks")
        what.add_argument("--file", type=Path, help="an article, transcript or AI answer")
        what.add_argument("--batch", type=Path, help="texts in JSON Lines, CSV or xlsx")
        parser.add_argument("--date", help='when it was written, to resolve "last year"')
        parser.add_argument("--speaker", default="", help='who "I" is')
        parser.add_argument("--json", action="store_true", help="one JSON result a line")

    def handle(self, **flags: Any) -> None:
        has_failed = False
        for result in _results(flags, parse_date(flags["date"])):
            has_failed = has_failed or "error" in result
            if flags["json"]:
                self.emit(result)
            else:
                self._show(result)
        if has_failed:
            sys.exit(1)

    def _show(self, result: Result) -> None:
        if result["id"] is not None:
            self.console.print(one_line(str(result["id"])), style="bold")
        if "error" in result:
            self.console.print(result["error"]["message"], style="red")
            return
        for warning in result["warnings"]:
            self.messages.print(warning, style="yellow")
        for claim in result["claims"]:
            lead = f"{claim['score']:.2f} {claim['type']:<12}"
            self.console.print(Text.assemble((lead, "cyan"), claim["text"]), soft_wrap=True)
        if not result["claims"]:
            self.console.print("No claim worth checking.")
        for sentence in result["set_aside"]:
            line = f"   - {sentence['kind'].replace('_', ' '):<12}{one_line(sentence['text'])}"
            self.console.print(line, style="dim", soft_wrap=True)


def _results(flags: dict[str, Any], when: date | None) -> Iterator[Result]:
    speaker = flags["speaker"]
    if flags["batch"]:
        for row in read_rows(flags["batch"], _COLUMNS):
            yield {"id": row.values.get("id", row.number), **_row_result(row, when, speaker)}
    elif flags["file"]:
        document = read_document(flags["file"])
        found = _detect(document.text, when or document.published, speaker, document.title)
        yield {"id": None, **found}
    elif flags["text"].strip():
        yield {"id": None, **_detect(flags["text"], when, speaker, "")}
    else:
        raise InvalidInputError("The text is empty.")


def _row_result(row: Row | BadRow, when: date | None, speaker: str) -> Result:
    if isinstance(row, BadRow):
        return _failure(InvalidInputError(row.message))
    try:
        # Offsets count in the text as it was given, with any space that opens it.
        text = str(row.values["text"]) if row.text("text") else ""
        speaker = row.text("speaker") or speaker
        return _detect(text, row.date("claim_date") or when, speaker, row.text("title"))
    except InvalidInputError as error:
        return _failure(error)


def _failure(error: InvalidInputError) -> Result:
    return {
        "claims": [],
        "status": "error",
        "error": {"code": error.code, "message": error.message},
    }


def _detect(text: str, when: date | None, speaker: str, title: str) -> Result:
    found = detect_claims(text, models=get_models(), claim_date=when, speaker=speaker, title=title)
    claims = [
        {
            "text": claim.text,
            "start": claim.start,
            "end": claim.end,
            "type": claim.type,
            "score": claim.score,
            "original": normalise(claim.wording),
            "before": normalise(claim.before),
            "after": normalise(claim.after),
            "repeats": [span._asdict() for span in claim.repeats],
        }
        for claim in found.claims
    ]
    set_aside = [{**vars(each), "text": normalise(each.text)} for each in found.set_aside]
    return {
        "claims": claims,
        "set_aside": set_aside,
        "language": found.language,
        "warnings": found.warnings,
    }
