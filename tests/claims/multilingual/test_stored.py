"""Stored English, as the code really writes it, in a reader's language."""

import re
from datetime import date

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from claims.investigation import loop, planners
from claims.multilingual.phrases import NAMES, SENTENCES
from claims.multilingual.stored import translated, translated_notice
from claims.services.results import check_result
from tests.support.publishing import published
from tests.support.records import finished_check, stored_verdict

pytestmark = pytest.mark.parametrize("language", ["sv", "vi"])

ENGLISH = re.compile(r"\b(?:[Tt]he|and|of|is|was|with|claim|sources?|May|True|False|Unrated)\b")
FOR_MACHINES = re.compile("<script.*?</script>", re.DOTALL)
CLAIM = "Hamnbron invigdes 1932."
FOR = ["Bron över hamnen öppnade i mars 1932.", "År 1932 kunde bilar köra över hamnbron."]
AGAINST = ["Hamnbron stod klar först 1951.", "Ingen bro fanns där före kriget."]


@pytest.fixture(autouse=True)
def _back_to_english():
    """A request leaves its language active in the thread."""
    yield
    translation.deactivate()


def evidence(backing, opposing):
    sides = [(q, "supports") for q in FOR[:backing]] + [(q, "refutes") for q in AGAINST[:opposing]]
    return [(f"https://tidning{n}.example/bro", *side) for n, side in enumerate(sides)]


def test_every_phrase_has_a_translation_that_is_found(language):
    with translation.override(language):
        for sentence in SENTENCES:
            written = re.sub(r"%\(\w+\)s", "7", sentence.replace("%(field)s", "link"))
            assert not ENGLISH.search(translated(written)), sentence
            assert translated(written) != written
        assert {name for name in NAMES if translated(name) == name} <= {"text"}


@pytest.mark.django_db
def test_the_steps_and_notes_of_a_verdict_are_recognised(language):
    stored = [*planners.REASONS.values(), loop.ENOUGH, loop.NO_STEPS_LEFT, loop.NOTHING_LEFT]
    for sides in [(0, 0), (1, 0), (0, 2), (1, 1), (2, 1), (2, 2)]:
        result = check_result(finished_check(CLAIM, evidence(*sides), claim_date=date(2020, 5, 5)))
        stored += [*result["explanation"]["steps"], *result["notes"]]
    with translation.override(language):
        assert [text for text in stored if ENGLISH.search(translated(text))] == []


def test_other_peoples_words_are_left_alone(language):
    own = ["True story", "The answer is empty. So is ours.", "100% %(count)s", ""]
    with translation.override(language):
        assert list(map(translated, own)) == own
        assert "<b>100%</b>" in translated("It supports the part “<b>100%</b>”")


def test_the_cause_of_a_fault_is_left_to_the_english_page(language):
    warning = "https://a.example/x could not be read. a.example answered HTTP 500."
    with translation.override(language):
        shown = translated_notice(warning)
    assert "https://a.example/x" in shown and "answered" not in shown and "could" not in shown
    with translation.override("en"):
        assert translated_notice(warning) == warning


@pytest.mark.django_db
def test_a_reader_meets_no_english(language, client, checker, editor):
    claim = stored_verdict(CLAIM, evidence(2, 0)).claim
    words = {"headline": "1932", "body": "1932 [1][2].", "rating": "True"}
    check = published(claim, author=checker, approver=editor, **words).get_absolute_url()
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    pages = [client.get(path) for path in ("/", "/methodology/", "/fact-checks/", check)]
    pages.append(client.post("/", {"claim": "?!"}))

    shown = [strip_tags(FOR_MACHINES.sub("", page.text)) for page in pages]
    assert [ENGLISH.findall(text) for text in shown] == [[]] * len(pages)
