"""Read a user's file into documents. Free of Django."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import IO, NamedTuple

from sources import reading
from sources.reading.grids import labelled
from sources.reading.markdown import read_markdown
from sources.reading.word import read_word
from sources.types import Document
from verifact.errors import InvalidInputError, TooLargeError, UnreadableError
from verifact.files.columns import MissingColumnError
from verifact.files.rows import BadRow, Column, Row, read_rows
from verifact.files.streams import MEGABYTE, ZIP_MARK, Source, name_of, open_binary, peek
from verifact.nlp.text import one_line

MAX_DOCUMENT_BYTES = 100 * MEGABYTE
MAX_DOCUMENT_CHARACTERS = 5_000_000

ROW_SUFFIXES = frozenset({".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".xlsx"})
_MARKDOWN_SUFFIXES = frozenset({".md", ".markdown"})
_MEDIA_TYPES = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), "text/html"),
    ".pdf": "application/pdf",
}
SUFFIXES = ROW_SUFFIXES | _MARKDOWN_SUFFIXES | {*_MEDIA_TYPES, ".txt", ".text", ".docx"}
_SAVE_AS = {".doc": "docx", ".rtf": "docx", ".odt": "docx", ".xls": "xlsx", ".ods": "xlsx"}

_COLUMNS = (
    Column("text", ("body", "content", "passage", "document", "article"), required=True),
    Column("url", ("link", "source url")),
    Column("title", ("headline",)),
    Column("published", ("date", "published at", "date published", "publication date")),
    Column("author"),
    Column("id"),
)


class Found(NamedTuple):
    document: Document
    row_name: str | None = None
    """What a row is known by within its file: its id, address or title. None for a whole file."""


def read_document(source: Source, *, name: str = "") -> Document:
    """A file of any type as one document. Rows are joined, and a bad one is an error."""
    name = name or name_of(source)
    documents = []
    characters = 0
    for found in find_documents(source, name=name):
        if isinstance(found, BadRow):
            raise UnreadableError(f"{name}: {found.message}")
        documents.append(found.document)
        characters += len(found.document.text)
        check_length(characters, name)
    if len(documents) == 1:
        return documents[0]
    return Document(text="\n\n".join(each.text for each in documents), title=_title_from(name))


def find_documents(source: Source, *, name: str = "") -> Iterator[Found | BadRow]:
    """One document, or one for each row. `name` gives the file's type, and begins each error."""
    name = name or name_of(source)
    suffix = PurePath(name).suffix.lower()
    if suffix in _SAVE_AS:
        raise UnreadableError(f"{name} cannot be read. Save it as {_SAVE_AS[suffix]} first.")
    if suffix in ROW_SUFFIXES:
        with open_binary(source) as stream:
            yield from _rows(stream, name)
        return
    with open_binary(source, limit=MAX_DOCUMENT_BYTES) as stream:
        try:
            document = _whole(stream, suffix)
        except InvalidInputError as error:
            raise type(error)(f"{name} cannot be read. {error.message}") from error
    check_length(len(document.text), name)
    yield Found(replace(document, title=document.title or _title_from(name)))


def check_length(characters: int, name: str) -> None:
    if characters > MAX_DOCUMENT_CHARACTERS:
        limit = f"{MAX_DOCUMENT_CHARACTERS:,} characters"
        raise TooLargeError(f"{name} is longer than the limit of {limit}. Split it into parts.")


def _whole(stream: IO[bytes], suffix: str) -> Document:
    if suffix == ".docx" or peek(stream, len(ZIP_MARK)) == ZIP_MARK:
        return read_word(stream.read())
    if suffix in _MARKDOWN_SUFFIXES:
        return read_markdown(stream.read())
    return reading.read_document(stream.read(), media_type=_MEDIA_TYPES.get(suffix, ""))


def _title_from(name: str) -> str:
    return one_line(re.sub(r"_|(?<=[^\W\d])-|-(?=[^\W\d])", " ", PurePath(name).stem))


def _rows(stream: IO[bytes], name: str) -> Iterator[Found | BadRow]:
    try:
        for row in read_rows(stream, _COLUMNS, name=name):
            yield row if isinstance(row, BadRow) else _document_in(row)
    except MissingColumnError as missing:
        try:
            yield from _data_table(stream, name)
        except UnreadableError:
            raise missing from None


def _document_in(row: Row) -> Found | BadRow:
    try:
        text, url, title = row.text("text"), row.text("url"), row.text("title")
        check_length(len(text), "its text")
        document = Document(text, url, title, row.text("author"), row.date("published"))
        return Found(document, row.text("id") or url or title)
    except InvalidInputError as error:
        return row.failed(error)


def _data_table(stream: IO[bytes], name: str) -> Iterator[Found | BadRow]:
    """A table of figures has no column of text: each row is read with the headings."""
    title = _title_from(name)
    for row in read_rows(stream, (), name=name):
        if isinstance(row, BadRow):
            yield row
            continue
        cells = [(key, _shown(value)) for key, value in row.others.items()]
        yield Found(Document(labelled(cells), title=title), cells[0][1])


def _shown(value: object) -> str:
    return "" if value is None else one_line(str(value)).removesuffix(" 00:00:00")
