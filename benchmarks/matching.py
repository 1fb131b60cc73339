"""How well earlier fact checks are read, rated and found.

    python -m benchmarks.matching DATA [--fit] [--home FOLDER]

DATA holds `matching/` and `fact_checks/`. The checks are imported into a data folder of the
benchmark's own; name one with --home to keep it, and its vectors, for the next run.
With --fit it prints the weights for evidence/factchecks/ranking.py, from training posts only.
"""

import argparse
import json
import os
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import django
import numpy as np

FITTED_POSTS = slice(0, 510, 3)
SIDES = {
    "true": "supported",
    "mostly true": "supported",
    "mostly false": "refuted",
    "false": "refuted",
}


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def average_precision(ranked: Sequence[str], relevant: Sequence[str]) -> float:
    ranks = [rank for rank, key in enumerate(ranked[:5], 1) if key in relevant]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant)


def score_ratings(path: Path) -> dict[str, float]:
    from evidence.factchecks.models import rating_table

    table = rating_table()
    pairs = [(table.meaning_of(r["rating"]).label, SIDES.get(r["label"])) for r in read_lines(path)]
    return {
        "ratings": len(pairs),
        "mapped": round(sum(ours is not None for ours, _ in pairs) / len(pairs), 3),
        "opposite_side": sum(set(pair) == {"supported", "refuted"} for pair in pairs),
    }


def score_pages(folder: Path) -> dict[str, float]:
    from evidence.factchecks.markup import reviews_in_page

    pages = read_lines(folder / "pages.jsonl")
    found = [reviews_in_page((folder / page["file"]).read_bytes(), page["url"]) for page in pages]
    return {"pages": len(pages), "read": sum(any(r.rating for r in each) for each in found)}


def import_claims(path: Path) -> dict[str, float]:
    from accounts.models import OPERATOR
    from evidence.factchecks.importing import import_checks
    from evidence.factchecks.store import PUBLIC_COLLECTION
    from evidence.index import service as index

    started = time.process_time()
    report = import_checks(actor=OPERATOR, source=path)
    index.embed_pending(PUBLIC_COLLECTION)
    return {"imported": report.added, "cpu_seconds": round(time.process_time() - started)}


def score_matching(posts: list[dict[str, Any]]) -> dict[str, float]:
    from accounts.models import OPERATOR
    from claims.matching.search import find_matches

    started = time.process_time()
    scores, same, wrongly_same = [], 0, 0
    for post in posts:
        matches = find_matches(actor=OPERATOR, text=post["text"])
        relevant = post["relevant_ids"]
        scores.append(average_precision([m.review.external_id for m in matches], relevant))
        same += sum(m.is_same for m in matches)
        wrongly_same += sum(m.is_same and m.review.external_id not in relevant for m in matches)
    return {
        "posts": len(posts),
        "map_at_5": round(sum(scores) / len(scores), 3),
        "called_same": same,
        "wrongly_called_same": wrongly_same,
        "cpu_seconds_a_post": round((time.process_time() - started) / len(posts), 2),
    }


def fit_weights(posts: list[dict[str, Any]]) -> dict[str, Any]:
    from sklearn.linear_model import LogisticRegression

    from claims.matching.search import RERANKED
    from evidence.factchecks.models import FactCheck
    from evidence.factchecks.ranking import Signals, as_query
    from evidence.factchecks.store import PUBLIC_COLLECTION
    from evidence.index import service as index
    from evidence.runtime import get_models

    given_ids = dict(FactCheck.objects.values_list("public_id", "external_id"))
    signals, is_relevant = [], []
    for post in posts:
        query = as_query(post["text"])
        hits = index.search([PUBLIC_COLLECTION], query, limit=RERANKED)
        logits = get_models().reranker.score(query, [hit.text for hit in hits])
        rows = zip(hits, logits, strict=True)
        signals.append(np.array([Signals(h.similarity, h.keyword_score, s) for h, s in rows]))
        is_relevant += [given_ids[hit.key] in post["relevant_ids"] for hit in hits]
    # The proportions come from comparing one post's candidates; the scale, from all posts.
    centred = np.vstack([each - each.mean(axis=0) for each in signals])
    order = LogisticRegression(C=10, tol=1e-8).fit(centred, is_relevant).coef_[0]
    scale = LogisticRegression(C=10, tol=1e-8).fit(np.vstack(signals) @ order[:, None], is_relevant)
    weights = (order * scale.coef_[0]).round(2).tolist()
    return {"weights": Signals(*weights), "bias": round(float(scale.intercept_[0]), 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--home", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "verifact.settings",
            "VERIFACT_HOME": str(options.home or scratch),
            "DATABASE_URL": "",
        }
        django.setup()
        from accounts.commands import migrate_if_needed

        migrate_if_needed()
        print(score_pages(options.data / "fact_checks"))
        print(score_ratings(options.data / "fact_checks" / "ratings_xfact.jsonl"))
        print(import_claims(options.data / "matching" / "verified_claims.jsonl"), flush=True)
        if options.fit:
            print(fit_weights(read_lines(options.data / "matching" / "train.jsonl")[FITTED_POSTS]))
        else:
            print(score_matching(read_lines(options.data / "matching" / "dev.jsonl")))


if __name__ == "__main__":
    main()
