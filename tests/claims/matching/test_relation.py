from datetime import date

import pytest

from evidence.factchecks.relation import changes_between
from evidence.factchecks.types import Change, Review
from evidence.types import Statement

TODAY = date(2024, 6, 1)
EARLIER = "The government closed 122 schools in Ohio in 2019."


def changes(statement, review, models=None):
    return changes_between(statement, review, models=models, today=TODAY)


@pytest.mark.parametrize(
    ("claim", "kind"),
    [
        ("The government closed 222 schools in Ohio in 2019.", "number"),
        ("The government closed 120 schools in Ohio in 2019.", "number"),
        ("The government closed 122 schools in Ohio in 2021.", "date"),
        ("The government closed 122 schools in Ohio.", "date"),
        ("The government closed 122 schools in Texas in 2019.", "name"),
        ("The government did not close 122 schools in Ohio in 2019.", "negation"),
    ],
)
def test_a_changed_detail_makes_it_related_without_a_model(claim, kind):
    assert [change.kind for change in changes(Statement(claim), Review(EARLIER))] == [kind]


def test_a_change_quotes_both_claims():
    claim = Statement(EARLIER.replace("Ohio", "Texas"))
    assert changes(claim, Review(EARLIER)) == (Change("name", "Texas", "Ohio"),)


@pytest.mark.parametrize(
    ("text", "made", "kinds"),
    [
        ("Crime rose last year.", None, {"date"}),
        ("Crime is still rising.", None, {"time"}),
        ("Unemployment is 5%.", date(2024, 1, 1), {"time"}),
        ("Unemployment is 5%.", date(2015, 9, 1), set()),
        ("The tower is 500 metres tall.", None, set()),
        (EARLIER, date(2024, 1, 1), set()),
    ],
)
def test_the_same_words_at_another_time(text, made, kinds):
    review = Review(text, published=date(2015, 5, 1))
    assert {change.kind for change in changes(Statement(text, made), review)} == kinds


@pytest.mark.parametrize(("speaker", "is_same"), [("Holm", True), ("Ola Berg", False), ("", False)])
def test_the_same_words_in_another_mouth(speaker, is_same):
    text = "I never raised taxes."
    found = changes(Statement(text, speaker=speaker), Review(text, claimant="Eva Holm"))
    assert (not found) is is_same


@pytest.mark.models
@pytest.mark.parametrize(
    ("this", "earlier", "is_same"),
    [
        ("Autism is caused by vaccines.", "Vaccines cause autism.", True),
        ("The mayor was killed in an attack.", "The mayor survived an attack.", False),
        ("Some teachers went on strike.", "All teachers went on strike.", False),
        ("Russia attacked Ukraine.", "Ukraine attacked Russia.", False),
        ("Garlic cures colds.", "Garlic cures colds and cancer.", False),
    ],
)
def test_meaning_must_hold_both_ways(models, this, earlier, is_same):
    assert (not changes(Statement(this), Review(earlier, language="en"), models)) is is_same


@pytest.mark.parametrize(
    ("text", "language", "kind"),
    [
        ("Arbetslösheten är nu rekordhög.", "sv", "time"),
        ("Tôi chưa bao giờ tăng thuế.", "vi", "name"),
    ],
)
def test_the_present_and_the_first_person_are_known_in_other_languages(text, language, kind):
    review = Review(text, published=date(2015, 5, 1), claimant="Anna Berg", language=language)
    found = changes(Statement(text, speaker="Lan Pham", language=language), review)
    assert [change.kind for change in found] == [kind]
