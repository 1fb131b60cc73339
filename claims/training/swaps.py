"""Claims with another claim's evidence, which should settle nothing."""

from collections.abc import Sequence
from dataclasses import replace

from claims.evaluation.swaps import nearest_donors, random_donors
from claims.training.examples import Example
from claims.types import Label
from evidence.ranking import Ranker

SAMPLES = {"random": 150, "nearest": 50}
"""How many claims of each set are given each kind of swap."""


def swapped(examples: Sequence[Example], ranker: Ranker) -> list[Example]:
    """`examples` are those of one set, so that even a random donor is from the same field."""
    claims = [example.statement.text for example in examples]
    donors = {
        "random": random_donors(claims, seed=0),
        "nearest": nearest_donors(claims, ranker.memo.embed(ranker.embedder, claims)),
    }
    return [
        replace(
            example,
            sources=examples[donor].sources,
            label=Label.NOT_ENOUGH_EVIDENCE,
            source_labels={s.id: Label.NOT_ENOUGH_EVIDENCE for s in examples[donor].sources},
            swap=kind,
        )
        for kind, size in SAMPLES.items()
        for example, donor in zip(examples[:size], donors[kind], strict=False)
    ]
