from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rich.text import Text

from accounts.commands import DeskCommand
from accounts.models import OPERATOR
from claims.matching.search import find_matches
from claims.types import Label
from verifact.errors import InvalidInputError
from verifact.files.rows import BadRow, Column, Row, read_rows

COLUMNS = [
    Column("id"),
    Column("text", aliases=("claim", "post"), required=True),
    Column("claim_date"),
]


class Command(DeskCommand):
    help = "Find the published fact checks, and the desk's own, that are nearest to a text."

    def add_arguments(self, parser: CommandParser) -> None:
        given = parser.add_mutually_exclusive_group(required=True)
        given.add_argument("text", nargs="?", metavar="TEXT", help="a claim or a post")
        given.add_argument("--batch", type=Path, metavar="FILE", help="rows of id and text")
        parser.add_argument("--limit", type=int, default=5, help="matches for each text")
        parser.add_argument("--google", action="store_true", help="also ask Google Fact Check")
        parser.add_argument("--json", action="store_true", help="print one JSON object a text")

    def handle(self, *args: Any, **options: Any) -> None:
        failed = 0
        for result in self._results(options):
            failed += "error" in result
            if options["json"]:
                self.emit(result)
            else:
                self._show(result)
        if failed:
            raise CommandError(f"Rows that could not be matched: {failed:,}.")

    def _results(self, options: dict[str, Any]) -> Iterator[dict[str, Any]]:
        def result(row: Row) -> dict[str, Any]:
            matches = find_matches(
                actor=OPERATOR,
                text=row.text("text"),
                claim_date=row.date("claim_date"),
                limit=options["limit"],
                ask_google=options["google"],
            )
            return {"text": row.text("text"), "matches": [match.to_entry() for match in matches]}

        if options["batch"] is None:
            yield {"id": None, **result(Row(1, {"text": options["text"]}))}
            return
        for row in read_rows(options["batch"], COLUMNS):
            try:
                if isinstance(row, BadRow):
                    raise InvalidInputError(row.message)
                found = result(row)
            except InvalidInputError as error:
                if error.field == "limit":
                    raise
                found = {"matches": [], "error": {"code": error.code, "message": error.message}}
            yield {"id": row.values.get("id", row.number), **found}

    def _show(self, result: dict[str, Any]) -> None:
        prefix = "" if result["id"] is None else f"{result['id']}: "
        if "error" in result:
            self.messages.print(f"{prefix}{result['error']['message']}")
            return
        self.console.print(Text(f"{prefix}{result['text']}", "bold"))
        if not result["matches"]:
            self.console.print("  No fact check is stored. `verifact import-checks` adds some.")
        for entry in result["matches"]:
            relation = Text(entry["relation"], "green" if entry["relation"] == "same" else "yellow")
            self.console.print(f"  {entry['score']:.2f}", relation, entry["claim"])
            for line in _details(entry):
                self.console.print(Text(f"       {line}", "dim"), soft_wrap=True)
        self.console.print()


def _details(entry: dict[str, Any]) -> Iterator[str]:
    if entry["rating"]:
        meaning = Label(entry["label"]).verdict if entry["label"] else "not in the table"
        yield f"Rated {entry['rating']} ({meaning})"
    if origin := [entry[key] for key in ("publisher", "date", "url") if entry[key]]:
        yield ", ".join(origin)
    for change in entry["differences"]:
        if change["this"] or change["earlier"]:
            this, earlier = change["this"] or "none", change["earlier"] or "none"
            yield f"Differs in {change['kind']}: {this} here, {earlier} there"
