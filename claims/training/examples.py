"""The labelled sets that training reads, as statements with their sources."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Any

from claims.types import Label
from evidence.types import SourceText, Statement
from sources.types import Credibility
from verifact.errors import InvalidInputError
from verifact.nlp.text import digest, normalise, one_line


@dataclass(frozen=True)
class DataSet:
    name: str
    folder: str
    weight: float
    """How much the whole set counts in training, whatever its size. 0 is for measuring only."""
    sample: int | None = None
    joint_sample: int = 0
    """How many claims the large model reads for training. It costs over three times as much."""
    judged_sample: int | None = None
    """How many claims validation judges, where escalating all of them would take too long."""
    is_non_commercial: bool = False

    @property
    def is_benchmark(self) -> bool:
        return self.folder == "verdicts"


DATA_SETS = (
    DataSet("averitec", "verdicts", 1.0, joint_sample=250, is_non_commercial=True),
    DataSet("factcheck_bench", "verdicts", 1.0, joint_sample=219),
    DataSet("climate", "verdicts", 1.0, joint_sample=160, judged_sample=400),
    DataSet("fool_me_twice", "verdicts", 1.0, joint_sample=200),
    DataSet("scifact_search", "verdicts", 0.0, sample=100),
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
    is_judged: bool = True
    swap: str = ""
    """How its evidence was chosen, "random" or "nearest", if it is another claim's."""

    def fold(self, folds: int) -> int:
        return int(digest(self.group), 16) % folds


def read_examples(
    folder: Path, data_set: DataSet, credibility_of: Callable[[str], Credibility]
) -> list[Example]:
    """In a fixed order that has nothing to do with the file's, so that any start is a sample."""
    path = folder / data_set.folder / f"{data_set.name}.jsonl"
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise InvalidInputError(f"{path} could not be read: {error}", field="data") from error
    examples = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                examples.append(_example(json.loads(line), data_set, credibility_of))
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise InvalidInputError(
                f"Line {number} of {path} is not a labelled verdict row: {error!r}", field="data"
            ) from error
    examples = sorted(examples, key=lambda example: digest(example.id))[: data_set.sample]
    judged = data_set.judged_sample or len(examples)
    return [replace(example, is_judged=n < judged) for n, example in enumerate(examples)]


def _example(
    row: Mapping[str, Any], data_set: DataSet, credibility_of: Callable[[str], Credibility]
) -> Example:
    claim, evidence = one_line(row["claim"]), row["evidence"]
    sources = tuple(
        SourceText(
            id=str(number),
            text=normalise(item["text"]).strip(),
            url=item.get("url") or "",
            title=one_line(item.get("title") or ""),
            credibility=credibility_of(item.get("url") or ""),
        )
        for number, item in enumerate(evidence)
    )
    label = Label(row["label"])
    labels = {str(n): item["label"] for n, item in enumerate(evidence) if item.get("label")}
    claim_date = date.fromisoformat(row["claim_date"]) if row.get("claim_date") else None
    return Example(
        id=str(row["id"]),
        data_set=data_set,
        group=f"document {row['doc_id']}" if "doc_id" in row else claim.lower(),
        statement=Statement(claim, claim_date, one_line(row.get("speaker") or "")),
        sources=sources,
        label=label,
        source_labels=labels or ({"0": label.value} if len(sources) == 1 else {}),
    )
