"""How well saved pages are read: python -m benchmarks.page_reading DATA/pages"""

import argparse
import json
import re
import statistics
from collections import Counter
from pathlib import Path
from typing import Any

from sources.reading import read_document
from verifact.errors import UnreadableError

# The replacement character, UTF-8 that was read as Windows-1252, and C1 controls.
GARBLED = re.compile("\ufffd|[ÃÂ][\x80-\xbf]|Ã[Ÿœ–„]|â€|[\x80-\x9f]")


def word_f1(text: str, gold: str) -> float:
    found, wanted = (Counter(re.findall(r"\w+", each.lower())) for each in (text, gold))
    return 2 * (found & wanted).total() / (found.total() + wanted.total())


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def _text(folder: Path, row: dict[str, Any]) -> str:
    data = (folder / row["file"]).read_bytes()
    try:
        return read_document(data, url=row["url"], media_type="text/html").text
    except UnreadableError:
        return ""


def measure_articles(folder: Path) -> dict[str, Any]:
    rows = _rows(folder / "articles.jsonl")
    scores = {row["id"]: word_f1(_text(folder, row), row["gold_text"]) for row in rows}
    return {
        "pages": len(rows),
        "mean_word_f1": round(statistics.mean(scores.values()), 3),
        "lowest": {
            name: round(scores[name], 2) for name in sorted(scores, key=scores.__getitem__)[:5]
        },
    }


def measure_encodings(folder: Path) -> dict[str, Any]:
    rows = _rows(folder / "encodings.jsonl")
    texts = {row["id"]: " ".join(_text(folder, row).split()) for row in rows}

    def found(key: str) -> list[bool]:
        return [" ".join(s.split()) in texts[row["id"]] for row in rows for s in row[key]]

    return {
        "pages": len(rows),
        "unread": [name for name, text in texts.items() if not text],
        "garbled": [name for name, text in texts.items() if GARBLED.search(text)],
        "gold_snippets_found": round(statistics.mean(found("must_contain")), 3),
        "boilerplate_snippets_found": round(statistics.mean(found("must_not_contain")), 3),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds articles.jsonl and encodings.jsonl")
    pages = parser.parse_args().folder
    print(json.dumps({"articles": measure_articles(pages), "encodings": measure_encodings(pages)}))
