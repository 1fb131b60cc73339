import numpy as np

from evidence.ranking import FURTHER_SENTENCES, Ranker, best_coverage
from evidence.types import SourceText, Statement
from verifact.nlp.memo import Memo

CLAIM = Statement("The harbour at Alby was dredged to nine metres.")
FILLER = " ".join(f"Ferry number {number} left on time." for number in range(200))
REPORT = "Alby harbour has been dredged to nine metres."


class CountingEmbedder:
    output_key = "counting"

    def __init__(self):
        self.seen = []

    def embed(self, texts):
        self.seen += texts
        return np.array([[1.0, 0.0] if "dredged" in text else [0.0, 1.0] for text in texts])


def rank(texts, **options):
    embedder = CountingEmbedder()
    sources = [SourceText(str(number), text) for number, text in enumerate(texts)]
    passages = Ranker(embedder, None, Memo(), **options).rank(CLAIM, sources)
    return [passage.excerpt.quote for passage in passages], len(embedder.seen)


def test_keywords_find_the_sentence_at_the_end_of_a_long_page_without_embedding_the_rest():
    pages = [f"{FILLER} {REPORT}", f"Timetable. {FILLER}"]

    (quotes, embedded), (unlimited, all_embedded) = rank(pages), rank(pages, is_limited=False)

    assert quotes == [REPORT] and unlimited[0].endswith(REPORT)
    assert embedded <= 1 + len(pages) + FURTHER_SENTENCES < 200 < all_embedded


def test_coverage_counts_words_that_stand_together():
    together = SourceText("1", f"{FILLER} {REPORT}")
    apart = SourceText("2", f"Alby is small. {FILLER} It was dredged. {FILLER} Nine came.")

    assert best_coverage(CLAIM, together) == 1
    assert best_coverage(CLAIM, apart) < 0.5
