"""The labelled sets that training reads, as statements with their sources."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from claims.evaluation.examples import LABEL_COLUMN, MAX_ROWS, label_in
from claims.rows import CLAIM_COLUMNS
from claims.types import Label
from evidence.types import SourceText, Statement
from sources.types import Credibility
from verifact.errors import InvalidInputError
from verifact.files.rows import BadRow, Column, Row, read_all_rows
from verifact.nlp.text import digest, normalise, one_line

PASSAGE_LABELS = (*Label, "partially_supported")
_COLUMNS = [*CLAIM_COLUMNS, LABEL_COLUMN, Column("doc_id")]
_EVIDENCE_COLUMNS = [Column(name) for name in ("text", "url", "title", "label")]


@dataclass(frozen=True)
class DataSet:
    name: str
    folder: str
    weight: float
    """How much the whole set counts in training, whatever its size. 0 is for measuring only."""
    sample: int | None = None
    joint_sample: int = 0
    """How many claims the large model reads for training. It costs over three times as much."""
    is_non_commercial: bool = False
    same_claims_as: str = ""
    """The set that it must be left out with."""

    @property
    def is_benchmark(self) -> bool:
        return self.folder == "verdicts"


DATA_SETS = (
    DataSet("averitec", "verdicts", 1.0, joint_sample=250, is_non_commercial=True),
    DataSet("factcheck_bench", "verdicts", 1.0, joint_sample=219),
    DataSet("climate", "verdicts", 1.0, joint_sample=768),
    DataSet("fool_me_twice", "verdicts", 1.0, joint_sample=200),
    DataSet("scifact_search", "verdicts", 0.0, sample=150),
    DataSet(
        "averitec_second_retrieval",
        "training",
        0.5,
        is_non_commercial=True,
        same_claims_as="averitec",
    ),
    DataSet("sufficient_facts", "training", 0.3, sample=400, joint_sample=120),
    DataSet("healthver", "training", 0.3, sample=400, joint_sample=80),
)


@dataclass(frozen=True, eq=False)
class Example:
    id: str
    data_set: DataSet
    group: str
    """Examples of one claim, or of one document, share it and are never split."""
    statement: Statement
    sources: tuple[SourceText, ...]
    label: Label
    source_labels: Mapping[str, str] = field(default_factory=dict)
    swap: str = ""
    """How its evidence was chosen, "random" or "nearest", if it is another claim's."""

    def fold(self, folds: int) -> int:
        return int(digest(self.group), 16) % folds


def read_examples(
    folder: Path, data_set: DataSet, credibility_of: Callable[[str], Credibility]
) -> list[Example]:
    """In a fixed order that has nothing to do with the file's, so that any start is a sample."""
    path = folder / data_set.folder / f"{data_set.name}.jsonl"
    examples = []
    for row in read_all_rows(path, _COLUMNS, most=MAX_ROWS):
        if isinstance(row, BadRow):
            raise InvalidInputError(f"{path}: {row.message}", field="data")
        try:
            examples.append(_example(row, data_set, credibility_of))
        except InvalidInputError as error:
            raise InvalidInputError(f"{path}: {row.failed(error).message}", field="data") from error
    return sorted(examples, key=lambda example: digest(example.id))[: data_set.sample]


def _example(row: Row, data_set: DataSet, credibility_of: Callable[[str], Credibility]) -> Example:
    claim, label = one_line(row.text("claim")), label_in(row)
    evidence = row.nested("evidence", _EVIDENCE_COLUMNS) or []
    sources = tuple(
        SourceText(
            id=str(number),
            text=normalise(item.text("text")).strip(),
            url=item.text("url"),
            title=one_line(item.text("title")),
            credibility=credibility_of(item.text("url")),
        )
        for number, item in enumerate(evidence)
    )
    labels = {str(n): item.text("label").lower() for n, item in enumerate(evidence)}
    if unknown := set(labels.values()) - {"", *PASSAGE_LABELS}:
        raise InvalidInputError(f"A passage cannot be labelled {min(unknown)[:40]!r}.")
    labels = {number: own for number, own in labels.items() if own}
    return Example(
        id=row.text("id") or str(row.number),
        data_set=data_set,
        group=f"document {row.text('doc_id')}" if row.text("doc_id") else claim.lower(),
        statement=Statement(claim, row.date("claim_date"), one_line(row.text("speaker"))),
        sources=sources,
        label=label,
        source_labels=labels or ({"0": label.value} if len(sources) == 1 else {}),
    )
