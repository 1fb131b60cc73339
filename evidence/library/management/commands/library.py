from argparse import ArgumentParser
from typing import Any

from rich.table import Table

from accounts.commands import DeskCommand
from accounts.models import OPERATOR
from evidence.library.models import LibraryDocument, LibraryQuerySet, Status
from evidence.library.sample import add_sample, remove_sample
from evidence.library.selecting import SHORT_ID, documents_named
from evidence.library.shelving import restore, withdraw

MAX_TABLE_ROWS = 200
TARGET_HELP = "a document's id or address, or the file or folder that documents came from"


class Command(DeskCommand):
    help = "List the library's documents, withdraw or restore some, or add or remove the sample."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.set_defaults(action="list", words=[], all=False, json=False)
        actions = parser.add_subparsers(dest="action", metavar="ACTION")
        listing = actions.add_parser("list", help="list documents, the newest first")
        listing.add_argument("words", nargs="*", help="only with these in title, address or source")
        listing.add_argument("--all", action="store_true", help="withdrawn and replaced ones too")
        listing.add_argument("--json", action="store_true", help="one JSON object a document")
        withdrawing = actions.add_parser("withdraw", help="take documents out of search")
        withdrawing.add_argument("targets", nargs="+", metavar="DOCUMENT", help=TARGET_HELP)
        withdrawing.add_argument("--reason", default="", help="kept in the audit log")
        restoring = actions.add_parser("restore", help="put withdrawn documents back")
        restoring.add_argument("targets", nargs="+", metavar="DOCUMENT", help=TARGET_HELP)
        actions.add_parser("add-sample", help="add the sample library")
        actions.add_parser("remove-sample", help="withdraw the sample library for good")

    def handle(self, *args: Any, action: str | None, **options: Any) -> None:
        if action == "withdraw":
            chosen = documents_named(options["targets"]).exclude(status=Status.REPLACED)
            self._say(
                "withdrawn", withdraw(actor=OPERATOR, documents=chosen, reason=options["reason"])
            )
        elif action == "restore":
            chosen = documents_named(options["targets"]).filter(status=Status.WITHDRAWN)
            self._say("restored", restore(actor=OPERATOR, documents=chosen))
        elif action == "add-sample":
            self._say("added", add_sample(actor=OPERATOR))
        elif action == "remove-sample":
            self._say("withdrawn", remove_sample(actor=OPERATOR))
        else:
            documents = LibraryDocument.objects.visible_to(OPERATOR).mentioning(options["words"])
            shown = documents if options["all"] else documents.current()
            self._list(shown.with_details().order_by("-pk"), as_json=options["json"])

    def _say(self, verb: str, count: int) -> None:
        self.console.print(f"{count:,} {'document' if count == 1 else 'documents'} {verb}.")

    def _list(self, documents: LibraryQuerySet, *, as_json: bool) -> None:
        if as_json:
            for document in documents.iterator():
                self.emit(_described(document))
            return
        total = documents.count()
        if not total:
            self.console.print("No documents. Add some with: verifact ingest PATH_OR_URL")
            return
        table = Table("Id", "Title", "From", "Passages", "Status", box=None)
        table.columns[0].min_width = SHORT_ID
        table.columns[2].overflow = "fold"
        for document in documents[:MAX_TABLE_ROWS]:
            snapshot = document.snapshot
            table.add_row(
                snapshot.public_id[:SHORT_ID],
                snapshot.title,
                snapshot.url or document.source,
                str(document.passage_count),
                document.status,
            )
        self.console.print(table)
        if total > MAX_TABLE_ROWS:
            self.console.print(f"The newest {MAX_TABLE_ROWS} of {total:,}. --json lists them all.")


def _described(document: LibraryDocument) -> dict[str, Any]:
    snapshot = document.snapshot
    return {
        "id": snapshot.public_id,
        "title": snapshot.title,
        "url": snapshot.url,
        "published": snapshot.published,
        "language": snapshot.language,
        "hash": snapshot.text_hash,
        "visibility": snapshot.visibility,
        "source": document.source,
        "status": document.status,
        "passages": document.passage_count,
    }
