"""Check claims against a library of all their evidence.

python -m benchmarks.library DATA/verdicts/climate.jsonl
"""

import argparse
import json
import os
import random
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

import django

from tests.support.installation import Installation
from verifact.nlp.text import one_line

TOP = 5
Row = dict[str, Any]


def deciding(row: Row) -> set[str]:
    """The passages that people marked as supporting or refuting the claim."""
    sides = {"supported", "refuted"}
    return {one_line(each["text"]) for each in row["evidence"] if each.get("label") in sides}


def ingest(desk: Installation, rows: list[Row]) -> None:
    path = desk.home / "passages.jsonl"
    lines = (
        json.dumps({name: passage.get(name) for name in ("text", "url", "title")}) + "\n"
        for row in rows
        for passage in row["evidence"]
    )
    path.write_text("".join(lines), encoding="utf-8")
    desk.run("ingest", path)


def retrieval(rows: list[Row]) -> dict[str, Any]:
    from accounts.models import OPERATOR
    from evidence.library.models import LibraryDocument
    from evidence.library.search import search_library

    def is_found(row: Row) -> bool:
        hits = search_library(actor=OPERATOR, query=row["claim"], limit=TOP)
        return any(one_line(hit.document.snapshot.text) in deciding(row) for hit in hits)

    decided = [row for row in rows if deciding(row)]
    return {
        "documents": LibraryDocument.objects.current().count(),
        "claims_with_a_deciding_passage": len(decided),
        "deciding_in_top_5": round(statistics.mean(map(is_found, decided)), 3),
    }


def verdicts(rows: list[Row]) -> dict[str, Any]:
    from accounts.models import OPERATOR
    from claims.jobs.waiting import run_now
    from claims.sent import Sent
    from claims.services.results import check_result
    from claims.services.submissions import submit

    def check(claim: str) -> dict[str, Any]:
        return check_result(run_now(submit(actor=OPERATOR, sent=Sent(claim=claim))))

    check("The oceans are warming, which loads the models before the clock starts.")
    started, started_cpu = time.monotonic(), time.process_time()
    results = [(row, check(row["claim"])) for row in rows]
    labels = [(row["label"], result.get("label")) for row, result in results]
    sides = {"supported", "refuted"}
    cited = [
        any(
            one_line(evidence["quote"]) in passage
            for evidence in result.get("evidences", [])[:TOP]
            for passage in deciding(row)
        )
        for row, result in results
        if deciding(row)
    ]
    return {
        "deciding_in_first_5_citations": round(statistics.mean(cited), 3),
        "label_accuracy": round(statistics.mean(gold == given for gold, given in labels), 3),
        "commonest_label_share": max(Counter(gold for gold, _ in labels).values()) / len(rows),
        "called_true_or_false": sum(given in sides for _, given in labels),
        "called_the_opposite": sum({gold, given} == sides for gold, given in labels),
        "failed": sum(given is None for _, given in labels),
        "seconds_a_claim": round((time.monotonic() - started) / len(rows), 2),
        "cpu_seconds_a_claim": round((time.process_time() - started_cpu) / len(rows), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--claims", type=int, default=100)
    parser.add_argument("--retrieval-only", action="store_true")
    parser.add_argument("--home", type=Path, help="keep the library here, for a second run")
    arguments = parser.parse_args()
    rows = [json.loads(line) for line in arguments.file.read_bytes().splitlines()]
    chosen = random.Random(0).sample(rows, min(arguments.claims, len(rows)))
    with tempfile.TemporaryDirectory() as scratch:
        desk = Installation(arguments.home or scratch)
        ingest(desk, rows)
        os.environ.update(desk.settings)
        django.setup()
        figures = {"claims": len(chosen), **retrieval(chosen)}
        if not arguments.retrieval_only:
            figures |= verdicts(chosen)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
