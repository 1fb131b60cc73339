"""The text of a Markdown file, without its marks."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sources.reading.encoding import decode
from sources.reading.grids import table_lines
from sources.types import Document
from verifact.errors import TooLargeError, UnreadableError
from verifact.files.dates import parse_date
from verifact.nlp.text import normalise, one_line

if TYPE_CHECKING:
    from markdown_it.token import Token

MAX_CHARACTERS = 5_000_000
"""Marks included: parsing is slow, so the refusal cannot wait for the text."""

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:.*\n){1,100}?)---[ \t]*(?:\n|\Z)")
_EMBEDDED_PICTURE = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")
_SETTING = re.compile(r"^(\w+):[ \t]*(.*)$", re.MULTILINE)
_TAG = re.compile(r"<!--.{0,5000}?-->|<[^<>]*>", re.DOTALL)


def read_markdown(data: bytes) -> Document:
    """Front matter may give `title`, `url`, `author` and `published` or `date`."""
    from markdown_it import MarkdownIt

    markdown = _EMBEDDED_PICTURE.sub("#", decode(data))
    if len(markdown) > MAX_CHARACTERS:
        raise TooLargeError(f"It is longer than the limit of {MAX_CHARACTERS:,} characters.")
    markdown = normalise(markdown)
    front = _FRONT_MATTER.match(markdown)
    about = {k.lower(): v.strip("\"' \t") for k, v in _SETTING.findall(front[1] if front else "")}
    body = markdown[front.end() :] if front and about else markdown
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(body)
    text = normalise("\n".join(filter(None, _lines(tokens)))).strip()
    if not text:
        raise UnreadableError("It holds no text.")
    heading = _inline(tokens[1]) if tokens[0].type == "heading_open" else ""
    return Document(
        text=text,
        url=about.get("url", ""),
        title=one_line(about.get("title") or heading),
        author=about.get("author", ""),
        published=parse_date(about.get("published") or about.get("date")),
        media_type="text/markdown",
        original=data,
    )


def _lines(tokens: "Sequence[Token]") -> Iterator[str]:
    table: list[list[str]] = []
    for token in tokens:
        if token.type == "tr_open":
            table.append([])
        elif token.type == "table_close":
            yield from table_lines(table)
            table = []
        elif token.type == "inline" and table:
            table[-1].append(_inline(token))
        elif token.type == "inline":
            yield _inline(token)
        elif token.type in {"fence", "code_block"}:
            yield token.content.strip()
        elif token.type == "html_block":
            yield one_line(html.unescape(_TAG.sub(" ", token.content)))


def _inline(token: "Token") -> str:
    """Text that was struck out is no longer asserted, and is left out."""
    pieces = []
    struck = 0
    for child in token.children or ():
        struck += {"s_open": 1, "s_close": -1}.get(child.type, 0)
        if not struck and child.type in {"text", "code_inline"}:
            pieces.append(child.content)
        elif child.type in {"softbreak", "hardbreak"} or child.content.startswith("<br"):
            pieces.append(" ")
    return one_line("".join(pieces))
