from datetime import date

import pytest

from verifact.nlp.clauses import split_claim
from verifact.nlp.differences import find_differences, find_unbacked


@pytest.mark.parametrize(
    ("language", "claim", "parts"),
    [
        (
            "en",
            "Marie Curie was born in Warsaw and won two Nobel Prizes.",
            "Marie Curie was born in Warsaw.|Marie Curie won two Nobel Prizes.",
        ),
        (
            "en",
            "Paris is in France and Berlin is in Spain.",
            "Paris is in France.|Berlin is in Spain.",
        ),
        (
            "en",
            "The Eiffel Tower is in Paris and was built in 1999.",
            "The Eiffel Tower is in Paris.|The Eiffel Tower was built in 1999.",
        ),
        (
            "en",
            "Ada Lovelace was a mathematician. She died in 1852.",
            "Ada Lovelace was a mathematician.|Ada Lovelace died in 1852.",
        ),
        (
            "sv",
            "Malmö ligger i Skåne och har en miljon invånare.",
            "Malmö ligger i Skåne.|Malmö har en miljon invånare.",
        ),
        (
            "vi",
            "Hà Nội là thủ đô và có 8 triệu dân.",
            "Hà Nội là thủ đô.|Hà Nội có 8 triệu dân.",
        ),
    ],
)
def test_splits_a_compound_claim(language, claim, parts):
    assert split_claim(claim, language) == parts.split("|")


@pytest.mark.parametrize(
    "claim",
    [
        "Trinidad and Tobago is in the Caribbean.",
        "The flag is red, white and blue.",
        "Smith said that taxes rose and wages fell.",
        "If taxes are cut and wages are raised, prices rise.",
        "No senator voted for the bill and kept a seat.",
        "Smith was born and raised in Ohio.",
        "The bridge was designed in Leeds and painted in York.",
        "Ada Lovelace met Mary Somerville. She died in 1872.",
        'Smith wrote "Cats are good and dogs are bad".',
        "",
    ],
)
def test_leaves_the_claim_whole_when_unsure(claim):
    assert split_claim(claim) == [claim]


def conflicts(first, second, language="en", **dates):
    return [
        (d.kind, d.first and first[slice(*d.first)], d.second and second[slice(*d.second)])
        for d in find_differences(first, second, language, **dates)
        if d.is_conflict
    ]


def test_each_kind_of_difference_comes_with_its_spans():
    first = "Kenya did not raise taxes by 5% in 2010."
    second = "Ghana raised taxes by 7% in 2018."
    assert conflicts(first, second) == [
        ("number", "5%", "7%"),
        ("date", "2010", "2018"),
        ("name", "Kenya", "Ghana"),
        ("negation", "not", None),
    ]
    assert conflicts("Crime rose.", "Crime fell.") == [("direction", "rose", "fell")]
    assert conflicts("Vaccinet fungerar inte.", "Vaccinet fungerar.", "sv")[0][0] == "negation"


def test_another_wording_is_no_conflict():
    first = "Obama deported about 5 million people from the US last year."
    second = "Not kidding! In 2015 Barack Obama deported 4,980,000 people from the United States."
    assert conflicts(first, second, first_date=date(2016, 3, 1)) == []
    assert conflicts(first, second, first_date=date(2018, 3, 1)) == [("date", "last year", "2015")]


def test_a_detail_that_only_one_has_is_no_conflict():
    (difference,) = find_differences("Taxes rose by 5%.", "Taxes rose.")
    assert (difference.kind, difference.is_conflict) == ("number", False)


SOURCE = "“We will rebuild the old bridge by spring,” she said on 3 May 2019. It cost $4,980,000."


@pytest.mark.parametrize(
    ("text", "unbacked"),
    [
        ('She said "we will rebuild … by spring" in May 2019 [12].', []),
        ("It cost about $5 million.", []),
        ('She said "we will never rebuild".', ["we will never rebuild"]),
        ('She said "by spring … the old bridge".', ["by spring … the old bridge"]),
        ("It cost $6 million in 2021.", ["$6 million", "2021"]),
        ("It cost $4,981,234 on 4 May 2019.", ["$4,981,234", "4 May 2019"]),
    ],
)
def test_finds_what_no_source_backs(text, unbacked):
    assert [item.text for item in find_unbacked(text, ["Unrelated.", SOURCE])] == unbacked


def test_a_source_is_read_in_its_own_language():
    assert find_unbacked("It cost 1,500 euros.", ["Chiếc xe này có giá 1.500 euro."]) == []
