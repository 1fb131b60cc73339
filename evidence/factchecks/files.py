"""Reviews out of a file: a feed, JSON-LD, a saved page, or rows. Told apart by content."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, NamedTuple

from evidence.factchecks.claimreview import (
    MAX_FIELD_CHARACTERS,
    address_of,
    language_of,
    reviews_in,
)
from evidence.factchecks.markup import MAX_REPAIRED_CHARACTERS, parse_leniently, reviews_in_page
from evidence.factchecks.types import Review
from verifact.errors import InvalidInputError, TooLargeError, UnreadableError
from verifact.files.columns import make_row
from verifact.files.json_stream import stream_values, without_remarks
from verifact.files.rows import BadRow, Column, Row, read_rows
from verifact.files.streams import MEGABYTE, Source, name_of, open_binary, open_text, peek
from verifact.nlp.text import one_line

MAX_PAGE_BYTES = 20 * MEGABYTE

COLUMNS = [
    Column("id", aliases=("external_id",)),
    Column("claim", aliases=("claim_reviewed", "statement", "text"), required=True),
    Column("title", aliases=("headline",)),
    Column("rating", aliases=("textual_rating", "verdict", "label")),
    Column("url", aliases=("link", "review_url")),
    Column("publisher", aliases=("fact_checker",)),
    Column("published", aliases=("date", "review_date", "date_published")),
    Column("claimant", aliases=("speaker",)),
    Column("claim_date"),
    Column("language", aliases=("language_code", "lang")),
]

_SAMPLE_BYTES = 256 * 1024
_JSON_START = re.compile(r"""\s*(?:\{|\[\s*\{)""")
_REVIEW_KEY = re.compile(r"""["'/:](?:[cC]laimReview|reviewRating|dataFeedElement)["']""")
_LIST_KEY = re.compile(r'"(dataFeedElement|@graph|claims)"\s*:\s*\[')
_SECOND_LINE_OBJECT = re.compile(r"\}[ \t]*\n\s*\{")


class Skipped(NamedTuple):
    """A part of a file that could not be read. The rest still is."""

    message: str


def read_reviews(source: Source) -> Iterator[Review | Skipped]:
    """Each review in turn, in flat memory. A fault in the whole file raises InvalidInputError."""
    name = name_of(source)
    with open_binary(source) as stream:
        is_empty = True
        for found in _read(stream, name):
            is_empty = False
            yield found
        if is_empty:
            raise UnreadableError(f"{name} holds no ClaimReview.")


def _read(stream: IO[bytes], name: str) -> Iterator[Review | Skipped]:
    sample = peek(stream, _SAMPLE_BYTES)
    # Enough to tell the formats apart in any encoding, byte order marks and UTF-16 included.
    start = sample.replace(b"\0", b"").replace(b"\r", b"\n").decode("ascii", "ignore")
    start = without_remarks(start)
    if start.lstrip().startswith("<"):
        yield from _read_page(stream, name)
    elif not (_JSON_START.match(start) and _REVIEW_KEY.search(start)):
        yield from map(_from_row, read_rows(stream, COLUMNS, name=name))
    elif _SECOND_LINE_OBJECT.search(start) and not start.lstrip().startswith("["):
        yield from _read_objects(stream, name)
    elif len(sample) <= MAX_REPAIRED_CHARACTERS and (whole := _read_whole(stream, name)):
        yield from whole
    elif (listed := _LIST_KEY.search(start)) and start.lstrip().startswith("{"):
        yield from _read_feed(stream, name, listed[1])
    else:
        yield from _read_objects(stream, name)


def _read_page(stream: IO[bytes], name: str) -> list[Review]:
    page = stream.read(MAX_PAGE_BYTES + 1)
    if len(page) > MAX_PAGE_BYTES:
        raise TooLargeError(f"{name} is past the limit of {MAX_PAGE_BYTES // MEGABYTE} MB a page.")
    return reviews_in_page(page)


def _read_whole(stream: IO[bytes], name: str) -> list[Review]:
    with open_text(stream, name) as text:
        reviews = reviews_in(parse_leniently(without_remarks(text.read())))
    stream.seek(0)
    return reviews


def _read_feed(stream: IO[bytes], name: str, key: str) -> Iterator[Review | Skipped]:
    number = 0
    with open_text(stream, name) as text:
        try:
            for element in stream_values(text, f"{key}.item", errors="replace"):
                number += 1
                yield from reviews_in(element)
        except UnreadableError as error:
            yield Skipped(f"The JSON cannot be read from entry {number + 1} to the end ({error}).")


def _read_objects(stream: IO[bytes], name: str) -> Iterator[Review | Skipped]:
    for row in read_rows(stream, [], name=name):
        if isinstance(row, BadRow):
            yield Skipped(row.message)
        elif reviews := reviews_in(row.others):
            given_id = one_line(str(row.others.get("id") or ""))
            yield from (replace(review, external_id=given_id) for review in reviews)
        else:
            yield _from_row(make_row(row.number, row.others, COLUMNS))


def _from_row(row: Row | BadRow) -> Review | Skipped:
    if isinstance(row, BadRow):
        return Skipped(row.message)
    try:
        url = _cell(row, "url")
        if url and not address_of(url):
            raise InvalidInputError("url must start with http:// or https://.")
        return Review(
            claim=_cell(row, "claim"),
            rating=_cell(row, "rating"),
            title=_cell(row, "title"),
            url=address_of(url),
            publisher=_cell(row, "publisher"),
            published=row.date("published"),
            claimant=_cell(row, "claimant"),
            claim_date=row.date("claim_date"),
            language=language_of(_cell(row, "language")),
            external_id=_cell(row, "id"),
        )
    except InvalidInputError as error:
        return Skipped(row.failed(error).message)


def _cell(row: Row, name: str) -> str:
    text = one_line(row.text(name))
    if len(text) > MAX_FIELD_CHARACTERS:
        limit = f"the limit of {MAX_FIELD_CHARACTERS:,} characters"
        raise InvalidInputError(f"{name} is longer than {limit}.")
    return text
