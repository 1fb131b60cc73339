"""Verdicts in Vietnamese and Swedish, and with the claim and its evidence in different languages.

    python -m benchmarks.languages DATA [SET[=N] ...] [--home FOLDER]

DATA holds `languages/`. N takes a seeded sample, the same as `verifact evaluate --limit N`.
Name a data folder with --home to keep the models' output, so that a run resumes.
"""

import argparse
import json
import os
import random
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import django

Row = dict[str, Any]
SHOWN = ("accuracy", "macro_f1", "true_called_false", "false_called_true", "calibration_error")

SETS: dict[str, tuple[str, Callable[[Row], Row]]] = {
    "vietnamese": ("vifactcheck_dev", lambda row: row),
    "article": (
        "vifactcheck_dev",
        lambda row: row | {"evidence": [row["evidence"][0] | {"text": row["context"]}]},
    ),
    "swapped": ("vifactcheck_dev", lambda row: row),
    "swedish": ("swediagnostics", lambda row: row),
    "english-evidence": (
        "xnli_vi_en",
        lambda row: row | {"evidence": [{"text": row["evidence_en"]}]},
    ),
    "english-claim": ("xnli_vi_en", lambda row: row | {"claim": row["claim_en"]}),
}


def examples_of(name: str, data: Path, limit: int | None) -> Sequence[Any]:
    from claims.evaluation.examples import read_examples, swap_evidence
    from evidence.runtime import get_models

    stem, convert = SETS[name]
    lines = (data / "languages" / f"{stem}.jsonl").read_text(encoding="utf-8").strip().split("\n")
    random.Random(0).shuffle(lines)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "rows.jsonl"
        path.write_text("".join(json.dumps(convert(json.loads(x))) + "\n" for x in lines[:limit]))
        examples = read_examples(path).examples
    if name == "swapped":
        return swap_evidence(examples, "random", seed=0, models=get_models())
    return examples


def outcomes_of(examples: Sequence[Any]) -> list[Any]:
    """Through the pipeline and the default method, as `verify` would run them."""
    from django.conf import settings

    from claims.evaluation.metrics import Outcome
    from claims.finders.supplied import SuppliedFinder
    from claims.methods import build_method
    from claims.multilingual.method import MultilingualMethod
    from claims.pipeline import check_claim
    from claims.types import MethodOptions
    from evidence.runtime import get_models
    from verifact.nlp.memo import DiskMemo

    memo = DiskMemo(settings.VERIFACT_HOME / "training" / "languages.sqlite3")
    method = build_method(MethodOptions(), get_models())
    method.multilingual = MultilingualMethod(get_models(), MethodOptions(), memo)
    outcomes = []
    for example in examples:
        finders = [SuppliedFinder(example.sources())]
        found = check_claim(example.statement, method=method, finders=finders).judgement
        outcomes.append(Outcome(example.id, example.label, found.label, found.confidence))
    return outcomes


def report(name: str, outcomes: Sequence[Any]) -> None:
    from claims.evaluation.metrics import score

    scores = score(outcomes)
    figures = {key: scores[key] for key in (*SHOWN, "confident", "confusion")}
    interval = scores["intervals"]["macro_f1"]
    print(json.dumps({"set": name, "claims": len(outcomes), **figures, "interval": interval}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=list(SETS), help=", ".join(SETS))
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    chosen = [entry.partition("=") for entry in arguments.sets]
    if any(name not in SETS or not (size or "1").isdigit() for name, _, size in chosen):
        parser.error(f"a set is one of {', '.join(SETS)}, with =N for a sample")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["VERIFACT_HOME"] = str(arguments.home or scratch)
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "verifact.settings")
        django.setup()
        from accounts.commands import prepare_embedded_database

        prepare_embedded_database()
        for name, _, size in chosen:
            report(name, outcomes_of(examples_of(name, arguments.data, int(size or 0) or None)))


if __name__ == "__main__":
    main()
