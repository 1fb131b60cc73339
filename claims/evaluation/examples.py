"""Labelled claims from a file, as the pipeline would get them."""

import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from claims.evaluation.swaps import nearest_donors, random_donors
from claims.rows import CLAIM_COLUMNS, sent_in
from claims.types import Label
from evidence.types import SourceText, Statement
from sources.credibility import credibility_of
from sources.types import Document
from verifact.errors import InvalidInputError
from verifact.files.columns import fold
from verifact.files.rows import BadRow, Column, Row, read_all_rows
from verifact.nlp.language import detect_language
from verifact.nlp.models import Models
from verifact.nlp.text import digest, normalise, one_line

MAX_ROWS = 50_000
SWAPS = ("random", "nearest")

LABEL_COLUMN = Column("label", aliases=("verdict", "gold"), required=True)

_COLUMNS = [*CLAIM_COLUMNS, LABEL_COLUMN, Column("peers")]
_OTHER_SPELLINGS = {
    Label.SUPPORTED: ("true", "supports"),
    Label.REFUTED: ("false", "refutes"),
    Label.CONFLICTING: ("mixed", "misleading", "disputed"),
    Label.NOT_ENOUGH_EVIDENCE: ("not enough info", "nei"),
}
_LABELS = {
    fold(spelling): label
    for label, others in _OTHER_SPELLINGS.items()
    for spelling in (label.value, label.verdict, *others)
}


@dataclass(frozen=True)
class Example:
    id: str
    statement: Statement
    label: Label
    documents: tuple[Document, ...] | None
    """None where the row brings no evidence, and the library is searched."""
    peers: Mapping[str, Label | None] = field(default_factory=dict)
    """Other systems' verdicts, by name. None where one gave no verdict that we know."""

    def sources(self) -> list[SourceText]:
        """The evidence as snapshots would hold it. Nothing is stored."""
        return [
            _source(document)
            for document in self.documents or ()
            if normalise(document.text).strip()
        ]


@dataclass(frozen=True)
class LabelledFile:
    name: str
    examples: tuple[Example, ...]
    problems: tuple[str, ...] = ()
    """Why each of the other rows was left out."""


def read_examples(path: Path) -> LabelledFile:
    examples: list[Example] = []
    problems: list[str] = []
    for row in read_all_rows(path, _COLUMNS, most=MAX_ROWS):
        if isinstance(row, BadRow):
            problems.append(row.message)
            continue
        try:
            examples.append(_example(row))
        except InvalidInputError as error:
            problems.append(row.failed(error).message)
    if not examples:
        raise InvalidInputError(f"{path.name} has no row that can be scored. {problems[0]}")
    return LabelledFile(str(path), tuple(examples), tuple(problems))


def sample(examples: Sequence[Example], size: int | None, seed: int) -> tuple[Example, ...]:
    """A random sample in the file's order. A larger one holds every claim of a smaller one."""
    order = list(range(len(examples)))
    random.Random(seed).shuffle(order)
    return tuple(examples[index] for index in sorted(order[:size]))


def swap_evidence(
    examples: Sequence[Example], how: str, *, seed: int, models: Models
) -> tuple[Example, ...]:
    """Each claim with another's evidence, which makes UNVERIFIED the right answer."""
    if any(example.documents is None for example in examples):
        raise InvalidInputError("Swapping needs every row to bring its evidence.", field="swap")
    claims = [example.statement.text for example in examples]
    if how == "random":
        donors = random_donors(claims, seed)
    else:
        is_english = all(example.statement.language == "en" for example in examples)
        embedder = models.embedder if is_english else models.multilingual_embedder
        donors = nearest_donors(claims, embedder.embed(claims))
    return tuple(
        replace(
            example, documents=examples[donor].documents, label=Label.NOT_ENOUGH_EVIDENCE, peers={}
        )
        for example, donor in zip(examples, donors, strict=True)
    )


def label_in(row: Row) -> Label:
    label = _LABELS.get(fold(row.text("label")))
    if label is None:
        raise InvalidInputError(
            f"label {row.text('label')[:40]!r} is not one of {', '.join(Label)}."
        )
    return label


def _example(row: Row) -> Example:
    sent, label = sent_in(row).cleaned(), label_in(row)
    statement = Statement(sent.claim, sent.claim_date, sent.speaker, detect_language(sent.claim))
    return Example(
        sent.external_id or str(row.number), statement, label, sent.documents, _peers(row)
    )


def _peers(row: Row) -> dict[str, Label | None]:
    peers = row.values.get("peers", {})
    if isinstance(peers, str):
        try:
            peers = json.loads(peers)
        except (ValueError, RecursionError):
            peers = None
    if not isinstance(peers, dict):
        raise InvalidInputError('peers must be a JSON object, such as {"name": "refuted"}.')
    return {one_line(name): _LABELS.get(fold(str(verdict))) for name, verdict in peers.items()}


def _source(document: Document) -> SourceText:
    text, title, url = normalise(document.text), one_line(document.title), one_line(document.url)
    return SourceText(
        id=digest(url, title, str(document.published), text)[:16],
        text=text,
        url=url,
        title=title,
        published=document.published,
        language=detect_language(text),
        credibility=credibility_of(url),
    )
