"""Peak memory of `verifact ingest` and `verifact verify --batch`, at one and ten times an input.

    python -m benchmarks.memory DATA [--only ingest|batch] [--rows N]

Each run is the real command with the real models, in a process and a data folder of its own.
"""

import argparse
import json
import os
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import library_corpus as corpus
from tests.support.installation import Installation

Row = dict[str, Any]


def passages(data: Path) -> list[Row]:
    return [{"text": line} for each in corpus.documents(data) for line in each.text.split("\n\n")]


def claims(data: Path) -> list[Row]:
    lines = (data / "verdicts" / "fool_me_twice.jsonl").read_bytes().splitlines()
    return list(map(json.loads, lines))


class Job(NamedTuple):
    command: str
    rows: Callable[[Path], list[Row]]
    usual: int


JOBS = {
    "ingest": Job("ingest", passages, 500),
    "batch": Job("verify --depth fast --json --batch", claims, 20),
}


def peak_megabytes(command: str, rows: list[Row]) -> int:
    with tempfile.TemporaryDirectory() as home:
        desk = Installation(home)
        path = desk.home / "rows.jsonl"
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
        _, status, usage = os.wait4(desk.start(*command.split(), path).pid, 0)
        if status:
            raise SystemExit(f"verifact {command} failed:\n{desk.log[-2000:]}")
    return round(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def measure(job: Job, data: Path, usual: int) -> dict[str, Any]:
    # The smaller input is the start of the larger.
    rows = random.Random(0).sample(job.rows(data), 10 * usual)
    peaks = [peak_megabytes(job.command, each) for each in (rows[:usual], rows)]
    return {
        "rows": [usual, len(rows)],
        "peak_rss_mb": peaks,
        "ratio": round(peaks[1] / peaks[0], 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled data")
    parser.add_argument("--only", choices=JOBS, action="append")
    parser.add_argument("--rows", type=int, help="in the smaller input")
    arguments = parser.parse_args()
    figures = {
        name: measure(JOBS[name], arguments.data, arguments.rows or JOBS[name].usual)
        for name in arguments.only or JOBS
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
