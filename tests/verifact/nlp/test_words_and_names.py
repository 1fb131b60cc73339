import unicodedata

import pytest

from verifact.nlp.entities import find_names, merge_names, missing_names, same_name
from verifact.nlp.keywords import coverage, keywords
from verifact.nlp.language import detect_language
from verifact.nlp.negation import is_negated


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The French President Emmanuel Macron's wife", ["French", "Emmanuel Macron"]),
        ("en", "On Monday J. K. Rowling left the U.S. for good.", ["J. K. Rowling", "U.S."]),
        ("en", "Scientists at the Bank of England met WHO staff.", ["Bank of England", "WHO"]),
        ("en", "A Texas-based firm hired Ursula von der Leyen.", ["Texas", "Ursula von der Leyen"]),
        ("en", "THEY ARE LYING ABOUT IT", []),
        ("sv", "I går besökte Ulf Kristersson Sveriges riksdag i Örebro.", ["Örebro"]),
        ("vi", "Thủ tướng Phạm Minh Chính thăm Pháp.", ["Phạm Minh Chính", "Pháp"]),
    ],
)
def test_finds_names(language, text, expected):
    names = find_names(text, language)
    assert all(text[name.start : name.end] == name.text for name in names)
    assert [name.text for name in names][-len(expected) :] == expected


@pytest.mark.parametrize(
    "pair",
    [
        "Obama/Barack Obama",
        "President Obama/Barack Hussein Obama",
        "U.S./United States",
        "Hoa Kỳ/USA",
        "Sveriges/Sweden",
        "Hà Nội/Hanoi",
        "Joe Biden/Joseph R. Biden",
        "ECB/European Central Bank",
        "Apple/Apple Inc.",
        "Harvard/Harvard University",
    ],
)
def test_same_name(pair):
    first, second = pair.split("/")
    assert same_name(first, second)
    assert same_name(second, first)


@pytest.mark.parametrize(
    "pair",
    [
        "Michelle Obama/Barack Obama",
        "Virginia/West Virginia",
        "North Korea/South Korea",
        "Donald Trump/Donald Trump Jr.",
        "New York/New York Times",
        "Austria/Australia",
        "Nguyễn Văn Minh/Nguyễn Thị Minh",
    ],
)
def test_different_name(pair):
    assert not same_name(*pair.split("/"))


def test_missing_names_allow_for_other_spellings():
    claim = "Barack Obama left the US for Kenya."
    assert [n.text for n in missing_names(claim, "Obama left the United States.")] == ["Kenya"]
    assert "US" in [n.text for n in missing_names(claim, "Tell us about Obama.")]


def test_a_surname_is_merged_only_if_it_is_unambiguous():
    assert merge_names(["Obama", "Barack Obama"])["Obama"] == "Barack Obama"
    assert merge_names(["Obama", "Barack Obama", "Michelle Obama"])["Obama"] == "Obama"
    assert merge_names(["US", "United States"])["US"] == "United States"


def test_keywords_are_content_words_in_order():
    text = "The WHO says that Kenya's 3.5 million cases are the cases of 2020."
    assert keywords(text) == ["who", "kenya", "3.5", "million", "cases", "2020"]
    assert keywords("Giá của xăng đã tăng", "vi") == ["giá", "xăng", "tăng"]
    assert coverage("Bilarna stannade", "En bil stannar", "sv") == 1


@pytest.mark.parametrize(
    ("language", "negated", "plain"),
    [
        ("en", "It doesn’t work.", "It not only works, it is No. 1."),
        ("sv", "Det fungerar inte.", "Det är inte bara bra."),
        ("vi", "Thuốc không hiệu quả.", "Hãng hàng không đo không khí."),
    ],
)
def test_negation(language, negated, plain):
    assert is_negated(negated, language)
    assert not is_negated(plain, language)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Vaccines cause autism", "en"),
        ("Elvis lives", "en"),
        ("Messi won", "en"),
        ("Nguyễn Phú Trọng visited Malmö.", "en"),
        ("12345", "en"),
        ("Stockholm är Sveriges huvudstad.", "sv"),
        ("Hà Nội là thủ đô của Việt Nam.", "vi"),
        ("Olof Palme sköts 1986.", "sv"),
        ("Inflationen sjunker.", "sv"),
        ("Russia invades Ukraine.", "en"),
        (unicodedata.normalize("NFD", "Giá xăng tăng mạnh"), "vi"),
        ("Die Regierung hat die Steuern im letzten Jahr nicht erhöht.", "de"),
        ("La tour Eiffel se trouve à Paris depuis plus de cent ans.", "fr"),
        ("Москва является столицей России.", "ru"),
    ],
)
def test_detects_the_language(text, expected):
    assert detect_language(text) == expected
