"""What holds for any rating, and any ClaimReview."""

import html
import io
import json
import tomllib

from hypothesis import given, settings
from hypothesis import strategies as st

from evidence.factchecks.files import read_reviews
from evidence.factchecks.ratings import RatingTable, fold
from evidence.factchecks.types import Meaning, Review
from tests.support.fact_checks import claim_review, script
from tests.support.installation import ROOT

_WORDS = tomllib.loads((ROOT / "evidence/factchecks/rating_words.toml").read_text("utf-8"))
PHRASES = {
    phrase.strip(): Meaning(meaning)
    for meanings in _WORDS.values()
    for meaning, phrases in meanings.items()
    for phrase in phrases.split(",")
}
TABLE = RatingTable({fold(phrase): meaning for phrase, meaning in PHRASES.items()})


def rated(*labels):
    return st.sampled_from([each for each, means in PHRASES.items() if means.label in labels])


@given(st.sampled_from(sorted(PHRASES)), st.sampled_from(["{}.", " {}! ", "Rating: {}", "“{}”"]))
def test_case_and_marks_around_a_rating_change_nothing(phrase, frame):
    typed = phrase.upper() if phrase.isascii() else phrase
    assert TABLE.meaning_of(frame.format(typed)) is PHRASES[phrase]


@given(rated("supported"), st.sampled_from(["Not {}", "Partly {}", "{}, but", "{}?"]))
def test_a_denied_or_hedged_truth_never_supports(phrase, frame):
    assert TABLE.meaning_of(frame.format(phrase)).label != "supported"


@given(rated("refuted", "conflicting"), st.lists(rated("supported") | st.just("not"), max_size=3))
def test_nothing_after_a_bad_rating_makes_it_support(phrase, more):
    for mark in (". ", ": ", ", "):
        assert TABLE.meaning_of(phrase + mark + " ".join(more)).label != "supported"


@given(rated("supported", "refuted"), st.text(max_size=20))
def test_a_rating_word_inside_a_sentence_takes_no_side(phrase, rest):
    meaning = TABLE.meaning_of(f"Several commentators described {phrase} {rest}")
    assert meaning.label not in {"supported", "refuted"}


WORDS = st.lists(st.text("abÅệ中1'\"\\{}[]<&#,:", min_size=1, max_size=6), min_size=1, max_size=4)
TEXTS = WORDS.map(lambda words: f"It {' '.join(words)}.")
REVIEWS = st.builds(
    Review,
    claim=TEXTS,
    rating=TEXTS,
    url=st.integers().map("https://checks.example/{}".format),
    claimant=TEXTS,
    published=st.dates().filter(lambda day: day.year >= 1000),
)


def as_schema(review):
    author = {"author": {"name": review.claimant}}
    details = {"url": review.url, "datePublished": str(review.published), "itemReviewed": author}
    return claim_review(review.claim, review.rating, **details)


def as_microdata(review):
    def meta(name, value):
        return f'<meta itemprop="{name}" content="{html.escape(str(value))}">'

    return f"""<div itemscope itemtype="https://schema.org/ClaimReview">
        {meta("claimReviewed", review.claim)}{meta("url", review.url)}
        {meta("datePublished", review.published)}
        <p itemprop="reviewRating" itemscope>{meta("alternateName", review.rating)}</p>
        <p itemprop="itemReviewed" itemscope>{meta("author", review.claimant)}</p></div>"""


@settings(max_examples=20)
@given(
    st.lists(REVIEWS, min_size=1, max_size=3, unique_by=lambda review: review.claim),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_every_form_gives_back_the_reviews_that_were_written(reviews, encoding):
    nodes = list(map(as_schema, reviews))
    forms = (
        json.dumps(nodes, ensure_ascii=False),
        json.dumps({"@graph": nodes}, indent=1),
        json.dumps({"dataFeedElement": [{"item": [node]} for node in nodes]}).ljust(300_000),
        "\n".join(map(json.dumps, nodes)),
        f"<html>{script(nodes)}",
        f"<html><body>{''.join(map(as_microdata, reviews))}",
    )
    for form in forms:
        assert list(read_reviews(io.BytesIO(form.encode(encoding)))) == reviews
