"""Claims, with their evidence, in the rows of a user's file."""

from collections.abc import Iterable, Mapping
from typing import Any

from claims.sent import Sent
from sources.types import Document
from verifact.files.rows import Column, Row

CLAIM_COLUMNS = [
    Column("id"),
    Column("claim", aliases=("claims", "statement", "text"), required=True),
    Column("claim_date", aliases=("date",)),
    Column("speaker", aliases=("claimant",)),
    Column("evidence"),
]

_EVIDENCE_COLUMNS = [
    Column("text"),
    Column("url"),
    Column("title"),
    Column("published", aliases=("date",)),
]


def sent_in(row: Row) -> Sent:
    """Raises InvalidInputError if a cell cannot be read."""
    return Sent(
        claim=row.text("claim"),
        claim_date=row.date("claim_date"),
        speaker=row.text("speaker"),
        external_id=row.text("id"),
        documents=_evidence_in(row),
    )


def documents_in(evidence: Iterable[str | Mapping[str, Any]]) -> tuple[Document, ...] | None:
    """Evidence as a script hands it over, read like the evidence of a row."""
    items = [evidence] if isinstance(evidence, str | Mapping) else list(evidence)
    return _evidence_in(Row(1, {"evidence": items}))


def _evidence_in(row: Row) -> tuple[Document, ...] | None:
    items = row.nested("evidence", _EVIDENCE_COLUMNS)
    return None if items is None else tuple(map(_document, items))


def _document(item: Row) -> Document:
    return Document(
        text=item.text("text"),
        url=item.text("url"),
        title=item.text("title"),
        published=item.date("published"),
    )
