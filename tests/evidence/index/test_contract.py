"""What every store must do. VERIFACT_TEST_POSTGRES=1 runs this against Postgres."""

import threading

import numpy as np
import pytest
from django.db import connection, transaction

from evidence.index import embedding, keywords
from evidence.index import service as index
from evidence.index.models import Collection, Entry, Space, Term, Vector
from evidence.index.stores import get_store
from evidence.index.types import Item

pytestmark = pytest.mark.django_db

TEXTS = [
    Item("bridge", "The harbour bridge opened to traffic in 1932."),
    Item("doctors", "Physicians recommend eight hours of sleep."),
    Item("code", "Shipment ZX4471 was held at the border."),
    Item("sv", "Sjukhusen i Göteborg anställde fler läkare.", "sv"),
    Item("vi", "Hà Nội là thủ đô của Việt Nam.", "vi"),
    Item("vi-other", "Cầu thủ này nhận một triệu đô ở Việt Nam.", "vi"),
]


def keys(query, collections=("texts",), **options):
    return [hit.key for hit in index.search(collections, query, **options)]


def by_keyword(query, collections=("texts",), **options):
    return keys(query, collections, by_meaning=False, **options)


@pytest.fixture
def texts(db):
    index.add("texts", TEXTS)


@pytest.mark.parametrize(
    ("query", "language", "best"),
    [
        ("opening of bridges", "en", "bridge"),
        ("zx4471", "en", "code"),
        ("sjukhuset", "sv", "sv"),
        ("hospitals of Göteborg", "en", "sv"),
        ("thủ đô", "vi", "vi"),
        ("thu\u0309 đo\u0302", "vi", "vi"),
    ],
)
def test_keywords_match_in_any_inflection(texts, query, language, best):
    assert by_keyword(query, language=language)[0] == best


@pytest.mark.parametrize(
    "query", ['"bridge', "bridge AND NOT (x*", "bridge's:* | !'\\", "bridge\0"]
)
def test_a_query_is_only_ever_words(texts, query):
    assert by_keyword(query) == ["bridge"]


@pytest.mark.parametrize("query", ["", "  ", "the of", "?!", "x" * 5000])
def test_a_query_without_known_words_finds_nothing(texts, query):
    assert by_keyword(query) == []


def test_collections_are_kept_apart(texts):
    index.add("other", [Item("own", "A bridge of their own.")])
    assert by_keyword("bridge") == ["bridge"]
    assert set(by_keyword("bridge", ["texts", "other", "unknown"])) == {"bridge", "own"}
    assert by_keyword("bridge", []) == []


def test_a_known_key_is_replaced(texts):
    index.add("texts", [Item("bridge", "The tunnel opened in 1992."), TEXTS[1]])
    assert (by_keyword("harbour"), by_keyword("tunnel")) == ([], ["bridge"])
    assert index.count("texts") == len(TEXTS)


def test_removing_everything_leaves_nothing_behind(texts):
    index.remove("texts", [*(item.key for item in TEXTS), "unknown"])
    assert by_keyword("bridge") == []
    assert (index.count("texts"), Term.objects.count()) == (0, 0)


def test_writes_are_undone_with_the_callers_transaction(texts):
    with transaction.atomic():
        index.remove("texts", ["bridge"])
        index.add("texts", [Item("new", "Another bridge.")])
        transaction.set_rollback(True)
    assert by_keyword("bridge") == ["bridge"]


def test_common_words_are_found_together_when_each_is_too_common_to_list(monkeypatch):
    monkeypatch.setattr(keywords, "MAX_POSTINGS", 10)
    monkeypatch.setattr(keywords, "MAX_POSTINGS_OF_A_PAIR", 10)
    index.add("texts", [Item(f"{word}{n}", word) for word in ("sea", "ice") for n in range(40)])
    index.add("texts", [Item("both", "sea ice")])
    assert by_keyword("sea ice")[0] == "both"
    assert by_keyword("ice")


def test_rebuilding_terms_mends_entries_made_by_another_stemmer(texts):
    from evidence.index.entries import refresh_terms

    Entry.objects.filter(key="bridge").update(terms="")
    assert by_keyword("harbour") == []
    refresh_terms("texts")
    assert by_keyword("harbour") == ["bridge"]


def test_nearest_vectors_follow_additions_and_removals():
    vectors = np.random.default_rng(0).normal(size=(300, 96)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    space = Collection.objects.create(name="c").spaces.create(revision="r", dimensions=96)
    store = get_store()
    store.open_space(space)
    rows = [Vector(space=space, entry_id=n, numbers=vector) for n, vector in enumerate(vectors)]
    Vector.objects.bulk_create(rows[:200])
    assert store.nearest(space, vectors[7], 5)[0] == 7
    Vector.objects.bulk_create(rows[200:])
    assert store.nearest(space, vectors[250], 5)[0] == 250
    Vector.objects.filter(entry_id__lt=280).delete()
    found = store.nearest(space, vectors[7], 5)
    assert len(found) == 5
    assert min(found) >= 280
    assert Vector.objects.get(entry_id=290).numbers == pytest.approx(vectors[290], abs=1e-3)


@pytest.mark.models
class TestMeaning:
    def test_a_paraphrase_is_found_without_a_shared_word(self, texts):
        best = index.search(["texts"], "Doctors advise resting all night")[0]
        assert (best.key, best.keyword_score) == ("doctors", 0)
        assert best.similarity > 0.4

    def test_a_query_in_another_language_finds_english(self, texts):
        assert keys("Hamnbron öppnades för trafik", language="sv")[0] == "bridge"

    def test_removed_texts_are_not_found(self, texts):
        index.embed_pending("texts")
        assert "bridge" in keys("harbour bridge")
        index.remove("texts", ["bridge"])
        assert "bridge" not in keys("harbour bridge")
        assert Vector.objects.count() == len(TEXTS) - 1

    def test_embedding_resumes_after_an_interruption(self, texts, monkeypatch):
        def interrupt(done, total):
            raise KeyboardInterrupt

        monkeypatch.setattr(embedding, "BATCH", 4)
        with pytest.raises(KeyboardInterrupt):
            index.embed_pending("texts", interrupt)
        reports = []
        index.embed_pending("texts", lambda *report: reports.append(report))
        assert reports == [(2, 2)]
        assert Vector.objects.count() == len(TEXTS)

    def test_periodic_work_embeds_only_what_is_searched_by_meaning(self, texts, monkeypatch):
        monkeypatch.setattr(embedding, "SMALL_COLLECTION", 1)
        assert keys("harbour bridge")
        for collection in ("texts", "by keyword"):
            index.add(collection, [Item("ferry", "A ferry sails."), Item("bus", "A bus stops.")])
        embedding.embed_large_backlogs()
        assert Vector.objects.count() == index.count("texts")

    def test_rebuilding_replaces_the_vectors_of_an_earlier_model(self, texts, models):
        index.embed_pending("texts")
        Space.objects.update(revision="earlier")
        index.rebuild("texts")
        assert Space.objects.get().revision == models.embedder.revision
        assert Vector.objects.count() == len(TEXTS)

    @pytest.mark.django_db(transaction=True)
    def test_writers_on_other_connections_are_seen(self):
        def write(number):
            index.add("texts", [Item(f"ferry{number}", f"Ferry {number} sails at dawn.")])
            index.embed_pending("texts")
            connection.close()

        index.add("texts", TEXTS[:2])
        assert keys("A boat leaves in the early morning")
        writers = [threading.Thread(target=write, args=(number,)) for number in range(3)]
        for writer in writers:
            writer.start()
        for writer in writers:
            writer.join()
        assert set(keys("A boat leaves in the early morning")[:3]) == {
            f"ferry{n}" for n in range(3)
        }
        assert index.count("texts") == Vector.objects.count() == 5
