"""The sentences that the detector learns from.

Debates alone teach that a claim has numbers or a politician in it, so plain encyclopedic and
scientific statements are added. Nothing comes from `checkworthy_dev` or from Factcheck-Bench,
on which the detector is measured.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from verifact.errors import InvalidInputError
from verifact.nlp.text import one_line

EXAMPLES = Path(__file__).with_name("examples.txt")
_MOST_WORDS = 45


@dataclass(frozen=True)
class Sentences:
    texts: list[str]
    labels: list[int]
    weight: float = 1.0

    def first(self, count: int) -> "Sentences":
        return Sentences(self.texts[:count], self.labels[:count], self.weight)


def read_rows(path: Path) -> list[dict[str, Any]]:
    if not path.is_file():
        raise InvalidInputError(f"{path} is missing. Give the folder of the labelled data.")
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def debates(data: Path) -> Sentences:
    rows = read_rows(data / "detection" / "checkworthy_train.jsonl")
    random.Random(0).shuffle(rows)
    return Sentences([one_line(row["text"]) for row in rows], [row["label"] for row in rows])


def reference_facts(data: Path) -> Sentences:
    """Statements that people wrote or picked in order to check them, so all are positive."""
    trivia = read_rows(data / "verdicts" / "fool_me_twice.jsonl")
    science = read_rows(data / "training" / "scifact.jsonl")
    climate = read_rows(data / "verdicts" / "climate.jsonl")
    texts = [
        *_sample([row["claim"] for row in trivia], 900),
        *_sample([row["claim"] for row in science], 500),
        *_sample([passage["text"] for row in trivia for passage in row["evidence"]], 400),
        *_sample([passage["text"] for row in climate for passage in row["evidence"]], 500),
    ]
    random.Random(0).shuffle(texts)
    return Sentences(texts, [1] * len(texts))


def written_examples() -> Sentences:
    """Model-labelled prose: without it, any formal sentence would look like a claim."""
    lines = [line for line in EXAMPLES.read_text("utf-8").splitlines() if line[:2] in ("+ ", "- ")]
    random.Random(0).shuffle(lines)
    return Sentences([line[2:] for line in lines], [int(line[0] == "+") for line in lines], 3.0)


def _sample(texts: list[str], count: int) -> list[str]:
    usable = sorted({one_line(text) for text in texts if len(text.split()) <= _MOST_WORDS})
    return random.Random(0).sample(usable, min(count, len(usable)))
