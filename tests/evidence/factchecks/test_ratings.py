import pytest
from django.urls import reverse

from benchmarks.matching import score_ratings
from evidence.factchecks.models import RatingPhrase, rating_table
from evidence.factchecks.ratings import fold
from evidence.factchecks.types import Meaning

pytestmark = pytest.mark.django_db

EXPECTED = {
    "false": [
        *("Pants on Fire!", "Four Pinocchios", "Falso.", "not true", "really_false", "錯誤"),
        *("FALSO: As imagens foram retiradas", "Rating: False", "False. It is true that he spoke"),
        *(
            "This claim is false and misleading",
            "Fake, she never said it",
            "YANLIŞ",
            "Stimmt nicht",
        ),
        *("Không đúng", "Sai sự thật", "2 [fabricated content]", "Completely untrue"),
    ],
    "mostly_false": ["Mostly False", "Größtenteils falsch", "Three Pinocchios", "Plutôt faux"],
    "partly_true": [
        *("Missing context", "Half-True", "Partly false", "Enganoso", "Engañoso", "True, but..."),
        *(
            "Not entirely true",
            "não_é_bem_assim",
            "Delvis sant",
            "The caption is misleading to most",
        ),
    ],
    "mostly_true": ["Mostly True", "Largely accurate", "Uglavnom istina"],
    "true": ["TRUE", "Correct attribution", "Verdadero", "Đúng", "True. He said it, but in 2019"],
    "unproven": ["Unproven", "No evidence", "Unbelegt", "There is no evidence that he was there"],
    "unknown": [
        *("", "Bananas", "Not false", "True?", "True/False", "5", "Full Flop", "No Arrests"),
        *("True, if you count loans", "It is true that the photo is old", "True. But so what"),
        *("Far from true", "Hardly true", "Was true in 2019", "This is not misleading at all"),
        *("Real Pandemic", "Not fake", "Never true"),
    ],
}


@pytest.mark.parametrize("meaning", EXPECTED)
def test_ratings_mean_what_a_reader_would_take_them_to(meaning):
    table = rating_table()
    found = {rating: table.meaning_of(rating) for rating in EXPECTED[meaning]}
    assert found == dict.fromkeys(EXPECTED[meaning], meaning)


def test_no_two_starting_phrases_are_the_same():
    phrases = [fold(phrase) for phrase in RatingPhrase.objects.values_list("phrase", flat=True)]
    assert len(set(phrases)) == len(phrases)


def test_an_admin_can_teach_a_phrase_but_not_repeat_one(client, desk_admin):
    client.force_login(desk_admin)
    add = reverse("admin:factchecks_ratingphrase_add")

    client.post(add, {"phrase": "Three Bananas", "meaning": "false"})
    repeat = client.post(add, {"phrase": "FALSE!", "meaning": "true"})

    assert rating_table().meaning_of("Mostly three bananas") is Meaning.MOSTLY_FALSE
    assert "already has" in repeat.text
    assert rating_table().meaning_of("false") is Meaning.FALSE


def test_real_ratings_meet_the_floors(shared_data):
    figures = score_ratings(shared_data / "fact_checks" / "ratings_xfact.jsonl")
    assert figures["mapped"] >= 0.6
    assert figures["opposite_side"] == 0
