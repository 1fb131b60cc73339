"""Measure claim detection: python -m benchmarks.detection DATA [--only PART]"""

import argparse
import os
import re
import time
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path

import django
import numpy as np

from claims.detection import Detection, detect_claims, why_not_checkable
from claims.detection.training.corpus import read_rows
from claims.options import MAX_TEXT_CHARACTERS
from verifact.nlp.models import Models

# Half of a sentence must lie inside claims for it to count as found.
_LEAST_OVERLAP = 0.5


def debates(data: Path, models: Models) -> dict[str, float]:
    """A row is positive if `detect_claims` finds any claim in it."""
    rows = read_rows(data / "detection" / "checkworthy_dev.jsonl")
    gold = np.array([row["label"] for row in rows], dtype=bool)
    found = np.array([bool(detect_claims(row["text"], models=models).claims) for row in rows])

    def f1(chosen: np.ndarray) -> float:
        hits = (gold[chosen] & found[chosen]).sum()
        return float(2 * hits / (gold[chosen].sum() + found[chosen].sum()))

    resamples = np.random.default_rng(0).integers(len(rows), size=(1000, len(rows)))
    low, high = np.percentile([f1(chosen) for chosen in resamples], [2.5, 97.5])
    return {
        "F1": f1(np.arange(len(rows))),
        "F1, 95% interval from": low,
        "F1, 95% interval to": high,
        "precision": gold[found].mean(),
        "recall": found[gold].mean(),
    }


def answers(data: Path, models: Models) -> dict[str, float]:
    factual: list[bool] = []
    other: list[bool] = []
    for row in read_rows(data / "detection" / "ai_answers.jsonl"):
        detection = detect_claims(row["response"], models=models)
        for sentence in row["sentences"]:
            is_found = _is_found(sentence["text"], row["response"], detection)
            (factual if sentence["checkworthy"] == "yes" else other).append(is_found)
    return {
        f"found, of {len(factual)} factual sentences": float(np.mean(factual)),
        f"taken for claims, of {len(other)} others": float(np.mean(other)),
    }


def typed(data: Path, models: Models) -> dict[str, float]:
    """People checked all of these claims, so every refusal is a mistake."""
    refused = {}
    for path, language in [
        *((path, "en") for path in sorted((data / "verdicts").glob("*.jsonl"))),
        (data / "languages" / "vifactcheck_dev.jsonl", "vi"),
    ]:
        claims = [row["claim"] for row in read_rows(path)]
        share = np.mean([why_not_checkable(claim, language) is not None for claim in claims])
        refused[f"refused, of {len(claims)} in {path.stem}"] = float(share)
    return refused


def languages(data: Path, models: Models) -> dict[str, float]:
    """The multilingual head. No sentences are labelled in its languages, so these are proxies."""

    def is_claim(text: str, language: str) -> bool:
        return bool(detect_claims(text, models=models, language=language).claims)

    claims = read_rows(data / "languages" / "vifactcheck_dev.jsonl")[:100]
    rows = read_rows(data / "detection" / "checkworthy_dev.jsonl")[:300]
    gold = np.array([row["label"] for row in rows], dtype=bool)
    # A language without word lists of its own gets the multilingual head and no cues.
    found = np.array([is_claim(row["text"], "xx") for row in rows])
    return {
        "found, of 100 Vietnamese claims": float(
            np.mean([is_claim(c["claim"], "vi") for c in claims])
        ),
        "F1 on 300 English debate rows": 2 * (gold & found).sum() / (gold.sum() + found.sum()),
    }


def growth(data: Path, models: Models) -> dict[str, float]:
    """CPU time for each character of distinct sentences, up to the size limit."""
    rows = read_rows(data / "verdicts" / "fool_me_twice.jsonl")
    text = " ".join(dict.fromkeys(p["text"] for row in rows for p in row["evidence"]))
    detect_claims(text[-2_000:], models=models)
    costs = {}
    for size in (MAX_TEXT_CHARACTERS // 16, MAX_TEXT_CHARACTERS // 4, MAX_TEXT_CHARACTERS):
        began = time.process_time()
        detect_claims(text[:size], models=models)
        seconds = time.process_time() - began
        costs[f"CPU seconds for each 10,000 characters, at {size:,}"] = seconds * 10_000 / size
    return costs


def _is_found(sentence: str, response: str, detection: Detection) -> bool:
    """The labellers mended typos and cut long sentences, so each is aligned word by word."""
    words = list(re.finditer(r"\w+", response))
    wanted = re.findall(r"\w+", sentence)
    aligner = SequenceMatcher(None, [word[0] for word in words], wanted, autojunk=False)
    blocks = [block for block in aligner.get_matching_blocks() if block.size > 1]
    places = [word.start() for block in blocks for word in words[block.a : block.a + block.size]]
    spans = [span for c in detection.claims for span in ((c.start, c.end), *c.repeats)]
    inside = sum(any(start <= place < end for start, end in spans) for place in places)
    return inside >= _LEAST_OVERLAP * len(wanted)


PARTS: dict[str, Callable[[Path, Models], dict[str, float]]] = {
    part.__name__: part for part in (debates, answers, typed, languages, growth)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the labelled data")
    parser.add_argument("--only", choices=PARTS, action="append")
    arguments = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "verifact.settings")
    django.setup()
    from evidence.runtime import get_models

    for name in arguments.only or PARTS:
        for figure, value in PARTS[name](arguments.data, get_models()).items():
            print(f"{name:<10} {value:6.3f}  {figure}", flush=True)


if __name__ == "__main__":
    main()
