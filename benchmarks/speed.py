"""The default method against the reference, on the same claims: python -m benchmarks.speed DATA

DATA holds training/wice_pages.jsonl and pages/. Run it on Linux, on an otherwise idle machine.
"""

import json
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Any

import numpy as np

from benchmarks.speed_claims import Scene, read_scenes
from benchmarks.speed_worker import Run, check, read_every_passage, worker
from tests.support.web import ImitationWeb

WARM_UP_CLAIMS = 2
FAST_EVERY = 5
"""The fast depth is run on one claim in this many, for its memory."""
METHODS = ("default", "reference")


class Race:
    def __init__(self, web: ImitationWeb, workers: dict[str, Any]) -> None:
        self.runs: dict[str, list[Run]] = defaultdict(list)
        self.searches: dict[str, list[int]] = defaultdict(list)
        self._web, self._workers = web, workers

    def warm_up(self, scenes: Sequence[Scene]) -> None:
        for number, scene in enumerate(scenes):
            scene.serve(self._web, f"warm-up-{number}")
            self._workers["default"].submit(check, scene.claim, "default", "thorough").result()
            self._workers["reference"].submit(check, scene.claim, "reference").result()
            self._workers["fast"].submit(check, scene.claim, "default", "fast").result()

    def run(self, number: int, scene: Scene) -> None:
        scene.serve(self._web, f"claim-{number}")
        for method in METHODS if number % 2 else reversed(METHODS):
            self._record(method, method, scene.claim, method)
            if method == "default":
                self._record("repeat", method, scene.claim, method, is_repeat=True)
        if number % FAST_EVERY == 0:
            self._record("fast", "fast", scene.claim, "default", "fast")

    def _record(self, name: str, worker: str, *arguments: str, **options: bool) -> None:
        before = len(self._web.searxng.queries)
        self.runs[name].append(self._workers[worker].submit(check, *arguments, **options).result())
        self.searches[name].append(len(self._web.searxng.queries) - before)


def matrix_rate() -> float:
    """Float32 operations a second on all cores, at best."""
    matrix = np.random.default_rng(0).random((2048, 2048), np.float32)
    times = []
    for _ in range(10):
        started = time.perf_counter()
        matrix @ matrix
        times.append(time.perf_counter() - started)
    return 2 * len(matrix) ** 3 / min(times)


def spread(seconds: Iterable[float]) -> dict[str, float]:
    middle, high = np.percentile(list(seconds), [50, 95]).round(3).tolist()
    return {"median": middle, "p95": high}


def describe(name: str, runs: Sequence[Run], searches: Sequence[int]) -> dict[str, Any]:
    return {
        "method": name,
        "claims": len(runs),
        "seconds": spread(run.seconds for run in runs),
        "stages": {stage: spread(run.stages[stage] for run in runs) for stage in runs[0].stages},
        "cpu_seconds": round(fmean(run.cpu_seconds for run in runs), 2),
        "searches": round(fmean(searches), 1),
        "pages": round(fmean(run.pages for run in runs), 1),
        "escalated": round(fmean(run.escalated for run in runs), 2),
        "peak_rss_mb": round(max(run.peak_mb for run in runs)),
    }


def compare(race: Race, scenes: Sequence[Scene], unlimited: Sequence[list[str]]) -> dict[str, Any]:
    ours, reference, repeats = (race.runs[name] for name in (*METHODS, "repeat"))
    rate = sum(run.model_operations for run in ours) / sum(run.model_seconds for run in ours)
    best_rate = matrix_rate()

    def seconds(runs: Sequence[Run]) -> float:
        return median(run.seconds for run in runs)

    def cited(quotes: Iterable[Sequence[str]]) -> float:
        return fmean(scene.is_cited_by(own) for scene, own in zip(scenes, quotes, strict=True))

    figures = {
        "latency_ratio": seconds(reference) / seconds(ours),
        "cpu_ratio": sum(r.cpu_seconds for r in reference) / sum(r.cpu_seconds for r in ours),
        "peak_rss_mb": round(max(run.peak_mb for run in race.runs["fast"])),
        "repeat_ratio": seconds(ours) / seconds(repeats),
        "matrix_gflops": best_rate / 1e9,
        "share_of_matrix_rate": rate / best_rate,
        "support_cited": cited(run.quotes for run in ours),
        "support_cited_reading_every_passage": cited(unlimited),
        "support_cited_by_reference": cited(run.quotes for run in reference),
    }
    return {name: round(value, 2) for name, value in figures.items()}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--claims", type=int, default=50)
    arguments = parser.parse_args()
    scenes = read_scenes(arguments.data, arguments.claims + WARM_UP_CLAIMS)
    scenes, warm_up = scenes[:-WARM_UP_CLAIMS], scenes[-WARM_UP_CLAIMS:]
    with (
        ImitationWeb() as web,
        worker(web.environment()) as default,
        worker(web.environment()) as reference,
        worker(web.environment()) as fast,
    ):
        race = Race(web, {"default": default, "reference": reference, "fast": fast})
        race.warm_up(warm_up)
        for number, scene in enumerate(scenes):
            race.run(number, scene)
        # With no limit on passages, the other nine pages cannot displace one of the cited page.
        readings = [
            (fast, default)[number % 2].submit(read_every_passage, scene.claim, **scene.own)
            for number, scene in enumerate(scenes)
        ]
        unlimited = [reading.result() for reading in readings]
    for name, runs in race.runs.items():
        print(json.dumps(describe(name, runs, race.searches[name])))
    print(json.dumps(compare(race, scenes, unlimited)))


if __name__ == "__main__":
    main()
