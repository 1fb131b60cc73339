from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from accounts.commands import DeskCommand
from claims.evaluation.examples import read_examples, sample
from claims.multilingual.training import STANCE_LABELS, fit_heads, rows_of, with_swaps
from claims.multilingual.weights import save_heads
from evidence.multilingual.reader import multilingual_reader
from evidence.runtime import get_models
from verifact.errors import InvalidInputError
from verifact.nlp.memo import DiskMemo

LEAST_CLAIMS = 100


class Command(DeskCommand):
    help = "Train the multilingual heads on labelled Vietnamese claims. An interrupted run resumes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE", help="rows as for `verifact evaluate`")
        add("--to", type=Path, required=True, metavar="FILE", help="the .safetensors to write")
        add("--limit", type=int, metavar="N", help="a random sample of N claims")
        add("--seed", type=int, default=0, help="for the sample")

    def handle(self, *, file: Path, to: Path, limit: int | None, seed: int, **flags: Any) -> None:
        if not to.parent.is_dir() or to.is_dir():
            raise InvalidInputError("--to must name a file in a folder that exists.", field="to")
        labelled = read_examples(file)
        for problem in labelled.problems:
            self.messages.print(f"{file.name}: left out. {problem}")
        examples = [
            example
            for example in sample(labelled.examples, limit and max(limit, 0), seed)
            if example.statement.language == "vi" and example.label in STANCE_LABELS
        ]
        _require_enough(len(examples))
        memo = DiskMemo(settings.VERIFACT_HOME / "training" / "languages.sqlite3")
        reader = multilingual_reader(get_models(), memo, frozenset({"parts"}))
        with self.progress() as progress:
            tracked = progress.track(with_swaps(examples), description="Reading")
            rows = [row for example in tracked for row in rows_of(reader, example)]
        _require_enough(len(rows))
        save_heads(fit_heads(rows, reader.nli.revision), to)
        self.console.print(f"Trained on {len(rows)} passages. Use the heads with:")
        self.stdout.write(f"VERIFACT_MULTILINGUAL_HEADS={to.resolve()}")


def _require_enough(count: int) -> None:
    if count < LEAST_CLAIMS:
        raise InvalidInputError(
            f"Training needs {LEAST_CLAIMS} Vietnamese claims with relevant evidence, labelled "
            f"supported, refuted or not_enough_evidence. There are {count}."
        )
