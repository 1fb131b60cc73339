from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from accounts.commands import DeskCommand
from claims.detection.scoring import trained_here
from evidence.runtime import get_models


class Command(DeskCommand):
    help = "Train the claim detector for the embedding models that the settings name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("data", type=Path, help="The folder of the labelled data.")
        parser.add_argument("--out", type=Path, help="Default: detector/ in VERIFACT_HOME.")
        parser.add_argument(
            "--cache",
            type=Path,
            help="Where model output is kept between runs (1.5 GB). "
            "Default: cache/detector/ in VERIFACT_HOME.",
        )
        parser.add_argument(
            "--hold-out",
            action="store_true",
            help="Write nothing: print F1 at each threshold on training rows kept out of the fit.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from claims.detection.training import fit

        data, models = options["data"], get_models()
        cache = options["cache"] or settings.VERIFACT_HOME / "cache" / "detector"
        self.messages.print("Reading the training sentences. A first run takes some minutes.")
        if options["hold_out"]:
            for threshold, f1 in fit.f1_by_threshold(data=data, models=models, cache=cache).items():
                self.console.print(f"threshold {threshold:.2f}  F1 {f1:.3f}")
            return
        out = options["out"] or trained_here()
        for path in fit.train(data=data, models=models, out=out, cache=cache):
            self.console.print(f"Wrote {path}", soft_wrap=True)
