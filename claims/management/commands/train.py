from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings

from accounts.commands import DeskCommand
from claims.reasoner.weights import save_weights
from claims.training.corpus import Corpus
from claims.training.examples import Example
from claims.training.study import Study
from evidence.runtime import get_models
from sources.credibility import credibility_of
from verifact.errors import InvalidInputError
from verifact.nlp.memo import DiskMemo


class Command(DeskCommand):
    help = (
        "Train the stance heads and reasoners, and print their cross-validated figures as "
        "JSON Lines. An interrupted run resumes."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("data", type=Path, metavar="FOLDER", help="holds verdicts/ and training/")
        add("--out", type=Path, required=True, metavar="FOLDER", help="where the weights go")
        add("--no-validation", action="store_true", help="train only, and measure nothing")

    def handle(self, *, data: Path, out: Path, no_validation: bool, **_: Any) -> None:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InvalidInputError(f"Cannot make {out}: {error.strerror}.", field="out") from error
        memo = DiskMemo(settings.VERIFACT_HOME / "training" / "outputs.sqlite3")
        corpus = Corpus(get_models(), memo)
        with self.progress() as progress:

            def track(examples: Sequence[Example], name: str) -> Iterable[Example]:
                return progress.track(examples, description=f"Reading {name}")

            measured = corpus.measure(data, cache(credibility_of), track)
        study = Study(corpus, measured, self._report)
        for name, weights in study.run(validate=not no_validation).items():
            save_weights(weights, path := out / f"{name}.safetensors")
            self.messages.print(f"Wrote {path}")

    def _report(self, experiment: str, figures: Any) -> None:
        self.emit({"experiment": experiment, "figures": figures})
