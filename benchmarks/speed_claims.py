"""The claims of the speed benchmark, each with ten real pages."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.support.web import ImitationWeb
from verifact.nlp.keywords import words
from verifact.nlp.language import detect_language

SEARCH_SECONDS, PAGE_SECONDS = 0.4, 0.3
SIMILAR_PAGES, SAVED_PAGES = 7, 2


@dataclass(frozen=True)
class Scene:
    claim: str
    own: dict[str, str]
    """The page that the claim cites, one sentence a line."""
    supporting: tuple[str, ...]
    similar: tuple[dict[str, str], ...]
    """The other claims' pages that a keyword search ranks highest for this claim."""
    saved: tuple[Path, ...]
    """News articles as their publishers marked them up."""

    def serve(self, web: ImitationWeb, folder: str) -> None:
        """Each page is on a site of its own, and every query finds all ten."""
        pages = [
            {"text": page["text"].replace("\n", "\n\n"), "title": page.get("title") or ""}
            for page in (self.own, *self.similar)
        ] + [{"body": path.read_bytes()} for path in self.saved]
        random.Random(self.claim).shuffle(pages)
        web.searxng.delay = SEARCH_SECONDS
        web.searxng.results = [
            web.add_page(f"/{folder}", host=host, delay=PAGE_SECONDS, **page)
            for host, page in enumerate(pages, start=2)
        ]

    def is_cited_by(self, quotes: Sequence[str]) -> bool:
        quoted = [f" {' '.join(words(quote))} " for quote in quotes]
        lines = (" ".join(words(line)) for line in self.supporting)
        # A line that the sentence splitter cut in two counts if either part is quoted.
        return any(
            f" {line} " in quote or (len(quote) > 40 and quote in f" {line} ")
            for line in filter(None, lines)
            for quote in quoted
        )


def read_scenes(data: Path, count: int) -> list[Scene]:
    """A seeded sample of the WiCE claims that have supporting lines. All pages are English."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    rows = _rows(data / "training" / "wice_pages.jsonl")
    rows = [row for row in rows if detect_language(row["evidence"][0]["text"]) == "en"]
    articles = _rows(data / "pages" / "articles.jsonl")
    saved = [
        data / "pages" / a["file"] for a in articles if detect_language(a["gold_text"]) == "en"
    ]
    pages = list({row["evidence"][0]["text"]: row["evidence"][0] for row in rows}.values())
    index = TfidfVectorizer(sublinear_tf=True, stop_words="english")
    indexed = index.fit_transform([page["text"] for page in pages])
    chance = random.Random(0)
    rows = [row for row in rows if any(row["supporting_sentences"])]
    chance.shuffle(rows)
    scenes = []
    for row in rows[:count]:
        own = row["evidence"][0]
        lines = own["text"].split("\n")
        scores = (indexed @ index.transform([row["claim"]]).T).toarray().ravel()
        ranked = (pages[place] for place in scores.argsort()[::-1][: SIMILAR_PAGES + 1])
        similar = [page for page in ranked if page["text"] != own["text"]][:SIMILAR_PAGES]
        supporting = sorted({lines[n] for group in row["supporting_sentences"] for n in group})
        others = tuple(chance.sample(saved, SAVED_PAGES))
        scenes.append(Scene(row["claim"], own, tuple(supporting), tuple(similar), others))
    return scenes


def _rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line]
