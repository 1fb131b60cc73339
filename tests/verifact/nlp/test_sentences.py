import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifact.nlp import tokens
from verifact.nlp.entities import find_names
from verifact.nlp.sentences import MAX_SENTENCE_CHARS, split_sentences


def sentences(text, language="en"):
    return [text[start:end] for start, end in split_sentences(text, language)]


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["Dr. J. K. Rowling met Sen. Smith on Jan. 5.", "It cost $3.50, i.e. little."]),
        ("en", ["The U.S. Senate met.", "She lives in the U.S.", "The vote failed."]),
        ("en", ['She said "No."', '"Why?" he asked.', "Nobody knew.[1]", "See Fig. 2 for more."]),
        ("en", ["Apple Inc. sold it at example.com today.", "Was it cheap?", "Yes!"]),
        ("en", ["they won.", "nobody cared."]),
        ("sv", ["Den kostar bl.a. ca. 3,5 milj. kr.", "Han kom kl. 5.", "Se t.ex. Malmö."]),
        ("vi", ["PGS.TS. Lê Văn Minh sống ở TP. Huế.", "Ông có 1.000 con gà."]),
    ],
)
def test_splits_only_where_a_sentence_ends(language, expected):
    assert sentences(" ".join(expected), language) == expected


def test_splits_chinese_without_spaces():
    assert sentences("今天下雨。明天晴。", "zh") == ["今天下雨。", "明天晴。"]


@pytest.mark.parametrize("width", [30, 45, 72])
def test_joins_hard_wrapped_lines(width):
    expected = [
        "The committee agreed on Monday that the bridge should be built by Northern Rail Works.",
        "Its chair, Maria Lindqvist, said that work would start in the spring of 2027 at latest.",
    ]
    wrapped = textwrap.fill(" ".join(expected), width)
    assert [" ".join(sentence.split()) for sentence in sentences(wrapped)] == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["Council approves the new bridge", "By Our Reporter", "Work starts in May", "Share this"],
        ["# Shopping for the whole week", "1. eggs from the farm shop", "2. milk", "- flour"],
        ["| Town | No. of mills. Est. |", "| --- | --- |", "| Lund | 3 |"],
        ["Town and its surroundings\tmills", "lund\t3"],
    ],
)
def test_headings_list_items_and_rows_stand_alone(lines):
    assert sentences("\n".join(lines)) == lines


@pytest.mark.parametrize("piece", ["word ", "x", ".", '"(', "A. ", "1,"])
def test_text_without_an_end_is_cut(piece):
    text = piece * 12_000
    found = sentences(text)
    assert max(map(len, found)) <= MAX_SENTENCE_CHARS
    assert "".join(found).replace(" ", "") == text.replace(" ", "")


@given(st.text(alphabet=st.sampled_from(list("aB1 .?!\"'\n\t\r|-[]…。\u00a0")) | st.characters()))
def test_every_character_is_in_exactly_one_trimmed_sentence(text):
    found = sentences(text)
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_threads_agree_while_the_vocabulary_is_renewed(monkeypatch):
    monkeypatch.setattr(tokens, "_MAX_VOCABULARY", 400)
    texts = [f"Ada Lovelace wrote note n{n}. It has w{n} lines." for n in range(150)]
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda t: (len(sentences(t)), find_names(t)[0].text), texts))
    assert set(results) == {(2, "Ada Lovelace")}
