import json
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from accounts.commands import DeskCommand
from claims.evaluation.cache import CachingMethod
from claims.evaluation.display import show_report
from claims.evaluation.examples import SWAPS, LabelledFile, read_examples, sample, swap_evidence
from claims.evaluation.plots import draw_report
from claims.evaluation.reports import Report, Setup, report_on
from claims.evaluation.runs import Run, run_method
from claims.methods import METHOD_NAMES
from claims.methods.default import ABLATIONS
from claims.types import Depth, MethodOptions
from evidence.runtime import get_models
from verifact.errors import InvalidInputError

POOLED = "all files"


class Command(DeskCommand):
    help = "Measure verdicts against labelled claims. An interrupted run resumes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE", help="JSON Lines, CSV or xlsx")
        add("--json", action="store_true", help="one line of metrics for each file")
        add("--method", action="append", choices=METHOD_NAMES, help="repeat to compare methods")
        add("--depth", choices=[depth.value for depth in Depth], default=Depth.AUTO.value)
        add("--reasoner", default="", help="the trained reasoner that decides")
        add("--weights", help="a shipped set of trained weights, or a file")
        add(
            "--without",
            action="append",
            default=[],
            metavar="PART[,PART]",
            help=f"also run the default method with these switched off: {', '.join(ABLATIONS)}",
        )
        add("--limit", type=int, metavar="N", help="a random sample of N claims from each file")
        add("--seed", type=int, default=0, help="for sampling, swapping and intervals")
        add("--swap", choices=SWAPS, help="give each claim another claim's evidence")
        add("--errors", action="store_true", help="list the wrong verdicts, by kind")
        add("--pooled", action="store_true", help="also report all files together")
        add("--plots", type=Path, metavar="FOLDER", help="draw a PNG for each file here")
        add("--fresh", action="store_true", help="read every claim again, ignoring the cache")

    def handle(self, **flags: Any) -> None:
        setup = _setup(flags)
        self._folder: Path = settings.VERIFACT_HOME / "evaluation"
        self._drawn: set[Path] = set()
        methods = [
            CachingMethod(options, get_models(), self._folder / "cache", fresh=flags["fresh"])
            for options in _method_options(flags)
        ]
        # Whatever is wrong with the input should show before an hour of reading, not after.
        _make_folder(flags["plots"])
        files = [self._read(path, setup) for path in flags["files"]]
        pooled = [Run(method.options) for method in methods]
        for file in files:
            runs = self._run(file, methods)
            self._publish(report_on(file, runs, setup), flags)
            for total, run in zip(pooled, runs, strict=True):
                total.extend(run)
        if flags["pooled"]:
            examples = (replace(example, peers={}) for file in files for example in file.examples)
            self._publish(report_on(LabelledFile(POOLED, tuple(examples)), pooled, setup), flags)

    def _read(self, path: Path, setup: Setup) -> LabelledFile:
        file = read_examples(path)
        for problem in file.problems:
            self.messages.print(f"{path.name}: left out. {problem}")
        examples = file.examples
        if setup.swap:
            examples = swap_evidence(examples, setup.swap, seed=setup.seed, models=get_models())
        return replace(file, examples=sample(examples, setup.limit, setup.seed))

    def _run(self, file: LabelledFile, methods: Sequence[CachingMethod]) -> list[Run]:
        with self.progress() as progress:
            task = progress.add_task("Checking", total=len(file.examples) * len(methods))
            return [run_method(m, file.examples, lambda: progress.advance(task)) for m in methods]

    def _publish(self, report: Report, flags: dict[str, Any]) -> None:
        if flags["json"]:
            self.emit(report)
        else:
            show_report(self.console, report)
        self._folder.mkdir(parents=True, exist_ok=True)
        with (self._folder / "runs.jsonl").open("a") as log:
            log.write(json.dumps({"time": timezone.now().isoformat(), **report}) + "\n")
        if flags["plots"]:
            stem = Path(report["file"]).stem
            target = flags["plots"] / f"{stem}.png"
            if target in self._drawn:
                target = target.with_stem(f"{stem}-{len(self._drawn) + 1}")
            self._drawn.add(target)
            draw_report(report, target)
            self.messages.print(f"Drew {target}")


def _setup(flags: dict[str, Any]) -> Setup:
    for name, least in (("limit", 1), ("seed", 0)):
        if flags[name] is not None and flags[name] < least:
            raise InvalidInputError(f"--{name} must be {least} or more.", field=name)
    return Setup(flags["seed"], flags["limit"], flags["swap"], flags["errors"])


def _method_options(flags: dict[str, Any]) -> list[MethodOptions]:
    default = MethodOptions(
        depth=Depth(flags["depth"]),
        reasoner=flags["reasoner"],
        weights=flags["weights"] or settings.VERIFACT_WEIGHTS,
    )
    names = flags["method"] or [default.name]
    chosen = [default if name == default.name else MethodOptions(name) for name in names]
    for parts in flags["without"]:
        without = frozenset(map(str.strip, parts.split(",")))
        if not without <= set(ABLATIONS):
            raise InvalidInputError(f"--without takes {', '.join(ABLATIONS)}.", field="without")
        chosen.append(replace(default, without=without))
    return list(dict.fromkeys(chosen))


def _make_folder(folder: Path | None) -> None:
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidInputError(
            f"Cannot make {folder}: {error.strerror}.", field="plots"
        ) from error
