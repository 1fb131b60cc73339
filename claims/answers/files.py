"""Answers in a user's files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from claims.answers.services import Answer, Unreadable
from claims.rows import documents_in
from evidence.library.files import read_document
from sources.types import Document
from verifact.errors import InvalidInputError
from verifact.files.rows import BadRow, Column, Row, read_rows
from verifact.nlp.text import one_line

Documents = Sequence[Document] | None

_COLUMNS = [
    Column("id"),
    Column("name", aliases=("model",)),
    Column("text", aliases=("answer", "response"), required=True),
    Column("claim_date", aliases=("date",)),
    Column("evidence", aliases=("documents",)),
]


@dataclass(frozen=True)
class Entry:
    id: object
    answer: Answer | Unreadable


def answers_in_files(paths: Sequence[Path], documents: Documents) -> Iterator[Entry]:
    """Each is named for its file, with the folder too if two names would be the same."""
    stems_differ = len({path.stem.casefold() for path in paths}) == len(paths)
    for path in paths:
        name = one_line(path.stem if stems_differ else str(path))
        try:
            yield Entry(str(path), Answer(read_document(path).text, name, documents))
        except InvalidInputError as error:
            yield Entry(str(path), Unreadable(error, name))


def answers_in_rows(path: Path, documents: Documents) -> Iterator[Entry]:
    for row in read_rows(path, _COLUMNS):
        row_id = row.values.get("id", row.number)
        name = one_line(str(row.values.get("name", row_id)))
        try:
            yield Entry(row_id, _in_row(row, name, documents))
        except InvalidInputError as error:
            yield Entry(row_id, Unreadable(error, name))


def _in_row(row: Row | BadRow, name: str, documents: Documents) -> Answer:
    if isinstance(row, BadRow):
        raise InvalidInputError(row.message)
    if (evidence := row.items("evidence")) is not None:
        documents = [*(documents_in(evidence) or ()), *(documents or ())]
    text = str(row.values["text"]) if row.text("text") else ""
    return Answer(text, name, documents, row.date("claim_date"))
