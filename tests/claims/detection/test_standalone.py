from datetime import date

import pytest

from claims.detection.segments import find_sentences
from claims.detection.standalone import stand_alone


@pytest.fixture
def last_of(models):
    def reword(text, language="en", claim_date=None):
        sentences = find_sentences(text, language)
        return stand_alone(
            sentences, language=language, claim_date=claim_date, embedder=models.embedder
        )[-1]

    return reword


@pytest.mark.parametrize(
    ("text", "alone"),
    [
        (
            "Marie Curie was born in Warsaw. She won two Nobel Prizes.",
            "Marie Curie won two Nobel Prizes.",
        ),
        (
            "Alan Turing was a logician. He was born in London. In 1954, he died.",
            "In 1954, Alan Turing died.",
        ),
        ("Ada Lovelace wrote notes. Her father was a poet.", "Ada Lovelace's father was a poet."),
        ("Ada Lovelace wrote notes. Lovelace died in 1852.", "Ada Lovelace died in 1852."),
        (
            "The Eiffel Tower is in Paris. However, it was built for a fair.",
            "The Eiffel Tower was built for a fair.",
        ),
        ("Mount Everest is in Nepal. It is 8,849 m tall.", "Mount Everest is 8,849 m tall."),
        ("Penguins are birds. They cannot fly.", "Penguins cannot fly."),
        (
            "Elon Musk founded SpaceX in 2002. The company employs 13,000 people.",
            "SpaceX employs 13,000 people.",
        ),
        (
            "Tesla opened a plant in Berlin. The city has 3.7 million people.",
            "Berlin has 3.7 million people.",
        ),
        ("## Lake Baikal\nIt is 1,642 m deep.", "Lake Baikal is 1,642 m deep."),
        ("AL SMITH: Hello.\nJO KING: I voted against it.", "Jo King voted against it."),
        (
            'Angela Merkel spoke on Monday. "We can do this," she said.',
            '"We can do this," Angela Merkel said.',
        ),
    ],
)
def test_a_word_that_points_back_is_replaced(last_of, text, alone):
    assert last_of(text) == alone


@pytest.mark.parametrize(
    ("lead", "sentence"),
    [
        ("", "He was born in 1961."),
        ("Marie Curie discovered radium.", "It glows in the dark."),
        ("The Nile is a river.", "It is estimated that floods killed hundreds."),
        ("The Nile is a river.", "They built dams."),
        ("Barack Obama was president.", "Joe Biden said he would run."),
        ("Barack Obama was president.", '"He is lying," a voter said.'),
        ("Apple makes phones.", "The company that makes its chips is Taiwanese."),
        ("Ada Lovelace wrote notes.\n# Another life\n", "She died young."),
    ],
)
def test_a_doubtful_word_is_left_alone(last_of, lead, sentence):
    assert last_of(f"{lead} {sentence}") == sentence


@pytest.mark.models
@pytest.mark.parametrize(("pronoun", "person"), [("He", "Pierre Curie"), ("She", "Marie Curie")])
def test_a_given_name_breaks_a_tie(last_of, pronoun, person):
    text = f"Marie Curie married Pierre Curie. {pronoun} died in France."
    assert last_of(text) == f"{person} died in France."


@pytest.mark.parametrize(
    ("language", "text", "alone"),
    [
        ("en", "Prices rose 4% last year.", "Prices rose 4% in 2023."),
        ("en", "Last month, prices fell.", "In February 2024, prices fell."),
        ("en", "Prices have doubled since last year.", "Prices have doubled since 2023."),
        ("en", "Prices peaked in May last year.", "Prices peaked in May 2023."),
        ("en", "The dam burst yesterday.", "The dam burst on 9 March 2024."),
        ("en", "Prices are higher today.", "Prices are higher today."),
        ("en", "The dam burst on 5 June.", "The dam burst on 5 June."),
        ("en", 'He wrote "see you next year".', 'He wrote "see you next year".'),
        ("sv", "Priserna steg i fjol.", "Priserna steg år 2023."),
        ("sv", "Olof Palme var politiker. Han dog 1986.", "Olof Palme dog 1986."),
        ("vi", "Giá gạo tăng 5% năm ngoái.", "Giá gạo tăng 5% năm 2023."),
        ("vi", "Nguyễn Du là nhà thơ. Ông sinh năm 1766.", "Nguyễn Du sinh năm 1766."),
    ],
)
def test_dates_and_other_languages(last_of, language, text, alone):
    assert last_of(text, language, date(2024, 3, 10)) == alone


def test_without_a_date_last_year_is_not_guessed(last_of):
    assert last_of("Prices rose last year.") == "Prices rose last year."
