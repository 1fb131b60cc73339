import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claims.detection.segments import find_sentences


def texts(source, language="en"):
    return [sentence.text for sentence in find_sentences(source, language)]


def test_headings_code_and_rules_are_not_sentences():
    source = (
        "# The tower\n\n**Key facts**\n\nIt is tall.\n\n---\n\n"
        "```python\nprint('Rome has 7 hills.')\n\n# More code.\n```\n"
        "Title\n=====\n> It is old.\n~~~\nNever closed."
    )
    assert texts(source) == ["It is tall.", "It is old."]


def test_inline_markup_leaves_the_claim_but_stays_in_its_span():
    source = "**Paris** is in [France](https://a.example/b_(c)).[1] It has `2.1` *million* people."
    first, second = find_sentences(source, "en")
    assert (first.text, second.text) == ("Paris is in France.", "It has 2.1 million people.")
    assert source[first.start :].startswith("**Paris**")
    assert source[second.start : second.end] == "It has `2.1` *million* people."


def test_arithmetic_and_identifiers_keep_their_marks():
    assert texts("In snake_case, 2*3 equals 6.") == ["In snake_case, 2*3 equals 6."]


def test_a_list_of_sentences_gives_each_without_its_marker():
    source = "1. Mars has two moons.\n2.Venus has none.\n- Saturn has rings. They are ice."
    assert texts(source) == [
        "Mars has two moons.",
        "Venus has none.",
        "Saturn has rings.",
        "They are ice.",
    ]


def test_a_number_that_opens_a_line_is_not_a_marker():
    assert texts("3.5 million people live here.") == ["3.5 million people live here."]


def test_bare_names_stay_with_their_lead_in():
    source = "The moons of Mars are:\n- Phobos\n- Deimos"
    [sentence] = find_sentences(source, "en")
    assert sentence.text == "The moons of Mars are: Phobos; Deimos."
    assert (sentence.start, sentence.end) == (0, len(source))


def test_a_labelled_item_takes_its_topic_from_the_lead_in_or_heading():
    assert texts("Here are some facts about the Nile:\n- **Length**: 6,650 km")[-1] == (
        "The Nile: Length: 6,650 km"
    )
    assert texts("## Peru\n- Capital: Lima") == ["Peru: Capital: Lima"]


def test_a_table_row_is_read_with_its_header():
    source = "| Planet | Moons |\n|---|--:|\n| Mars | 2 |\n| Earth | 1 |"
    assert texts(source) == ["Planet: Mars; Moons: 2", "Planet: Earth; Moons: 1"]


def test_wrapped_lines_are_joined_and_a_headline_is_not():
    source = (
        "Council approves a second bridge across the northern harbour\n"
        "The council voted on Monday to spend 40 million pounds in\r\n"
        "North Shields, where work\r\nbegins soon."
    )
    headline, sentence = texts(source)
    assert headline.endswith("harbour")
    assert sentence.endswith("pounds in North Shields, where work begins soon.")


def test_a_transcript_names_each_speaker():
    source = "MODERATOR: Go ahead.\n[00:12] JANE DOE: Crime fell. I cut taxes.\nThen I left."
    spoken = [(s.speaker, source[s.start : s.end]) for s in find_sentences(source, "en")]
    assert spoken == [
        ("Moderator", "Go ahead."),
        ("Jane Doe", "Crime fell."),
        ("Jane Doe", "I cut taxes."),
        ("Jane Doe", "Then I left."),
    ]


def test_one_label_is_not_a_transcript():
    assert texts("WHO: Measles cases doubled.") == ["WHO: Measles cases doubled."]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_offsets_count_in_the_text_as_given(form):
    source = unicodedata.normalize(form, "Trời đẹp. Hà Nội là thủ đô.")
    last = find_sentences(source, "vi")[-1]
    assert last.text == "Hà Nội là thủ đô."
    assert unicodedata.normalize("NFC", source[last.start : last.end]) == last.text


PIECES = ["**", "`", "```", "\n", "\n\n", "- ", "1. ", "# ", "|", ":", ". ", " ", "AL: ", "---"]


@given(st.lists(st.sampled_from([*PIECES, "Rome", "is old", "[1]", "[a](b)", "> ", "\r"])))
def test_spans_are_in_order_and_inside_the_text(pieces):
    source = "".join(pieces)
    sentences = find_sentences(source, "en")
    assert all(0 <= s.start < s.end <= len(source) and s.text for s in sentences)
    assert all(one.end <= other.start for one, other in pairwise(sentences))


def test_a_decomposed_transcript_has_the_same_speakers_and_sentences():
    source = "Nguyễn Hải: Cầu dài **2 km**. Tôi đã đo.\r\nTrần Bình: Đúng vậy.\nNguyễn Hải: Cảm ơn."
    decomposed = unicodedata.normalize("NFD", source)

    def described(text):
        found = find_sentences(text, "vi")
        return [
            (s.speaker, s.text, unicodedata.normalize("NFC", text[s.start : s.end])) for s in found
        ]

    assert described(decomposed) == described(source)
    assert described(source)[0] == ("Nguyễn Hải", "Cầu dài 2 km.", "Cầu dài **2 km**.")
