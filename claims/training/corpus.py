"""Run the product's own reader over the labelled sets."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from claims.training.examples import DATA_SETS, Example, read_examples
from claims.training.heads import Measured
from claims.training.swaps import swapped
from evidence.ranking import Ranker
from evidence.stance.reader import Measurements, Reader
from sources.types import Credibility
from verifact.nlp.memo import Memo
from verifact.nlp.models import Models

Track = Callable[[Sequence[Example], str], Iterable[Example]]


@dataclass(frozen=True)
class Corpus:
    models: Models
    memo: Memo

    @property
    def reader(self) -> Reader:
        return Reader(
            Ranker(self.models.embedder, self.models.reranker, self.memo), self.models.nli
        )

    def measure(
        self, folder: Path, credibility_of: Callable[[str], Credibility], track: Track
    ) -> list[Measured]:
        # Every file is read first, so that a missing one is reported before an hour of work.
        sets = {data_set: read_examples(folder, data_set, credibility_of) for data_set in DATA_SETS}
        measured = []
        for data_set, examples in sets.items():
            is_swapped = data_set.is_benchmark and data_set.weight > 0
            swaps = swapped(examples, self.reader.ranker) if is_swapped else []
            for number, example in enumerate(track([*examples, *swaps], data_set.name)):
                measurements = self.reader.measure(example.statement, example.sources)
                if number < min(data_set.joint_sample, len(examples)):
                    measurements = self.deepen(example, measurements)
                measured.append((example, measurements))
        return measured

    def deepen(self, example: Example, measurements: Measurements) -> Measurements:
        if measurements.joint:
            return measurements
        return self.reader.measure_jointly(example.statement, measurements, self.models.large_nli)
