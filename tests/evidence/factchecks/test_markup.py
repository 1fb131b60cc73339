import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidence.factchecks.claimreview import reviews_in
from evidence.factchecks.markup import reviews_in_page
from evidence.factchecks.types import Review
from tests.support.fact_checks import claim_review, script

PAGE = "https://checks.example/moon"


def test_every_field_is_read_and_references_are_followed():
    review = claim_review(
        "Tom &amp; Jerry <b>own</b> the moon",
        url="/moon",
        name="No, they do not",
        datePublished="2021-03-04T23:00:00-05:00",
        inLanguage="en-GB",
        author={"@id": "#desk"},
        itemReviewed={"author": [{"name": "A. Speaker"}], "datePublished": "March 1, 2021"},
    )
    graph = {"@graph": [{"@id": "#desk", "@type": "Organization", "name": "Checks"}, review]}

    assert reviews_in_page(script(graph), "https://checks.example/") == [
        Review(
            claim="Tom & Jerry own the moon",
            rating="False",
            title="No, they do not",
            url=PAGE,
            publisher="Checks",
            published=date(2021, 3, 4),
            claimant="A. Speaker",
            claim_date=date(2021, 3, 1),
            language="en",
        )
    ]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ('{"claimReviewed": "A\nB", "reviewRating": {"alternateName": "False"}}', "A B"),
        ('{"claimReviewed": "A B", "reviewRating": {"alternateName": "False",},};', "A B"),
        ("{'claimReviewed': 'A B', 'reviewRating': {'alternateName': 'False'}}", "A B"),
        ('{"claimReviewed": "A B" "reviewRating": {"alternateName": "False"}}', "A B"),
        ('{"claimReviewed": "A "B" C", "reviewRating": {"alternateName": "False"}}', 'A "B" C'),
        ('//<![CDATA[\n{"claimReviewed": "A B", "reviewRating": "False"}\n//]]>', "A B"),
        ('<!-- {"claimReviewed": "A B", "reviewRating": "False"} -->', "A B"),
        ('{"@type": "WebPage"}{"claimReviewed": "A B", "reviewRating": "False"}', "A B"),
        (
            "{&quot;claimReviewed&quot;:&quot;A&quot;,&quot;reviewRating&quot;:&quot;False&quot;}",
            "A",
        ),
    ],
)
def test_broken_json_is_mended(text, claim):
    assert [(r.claim, r.rating) for r in reviews_in_page(script(text))] == [(claim, "False")]


def test_json_that_was_cut_off_gives_no_rating():
    cut = '{"claimReviewed": "A B", "reviewRating": {"alternateName": "True'
    assert reviews_in_page(script(cut)) == []


def test_microdata_keeps_nested_names_apart():
    page = """
    <div itemscope itemtype="http://schema.org/ClaimReview">
      <div itemprop="author" itemscope><meta itemprop="name" content="Checks"></div>
      <time itemprop="datePublished" datetime="2020-05-06">Yesterday</time>
      <a itemprop="url" href="/moon">Read it</a>
      <!-- a comment --><p>It says <q itemprop="claimReviewed">The moon is <i>hollow</i></q></p>
      <div itemprop="reviewRating" itemscope><b itemprop="alternateName">Pants on Fire</b></div>
    </div>"""
    assert reviews_in_page(page, "https://checks.example/") == [
        Review("The moon is hollow", "Pants on Fire", "", PAGE, "Checks", date(2020, 5, 6))
    ]


def test_a_declared_encoding_is_used():
    text = json.dumps(claim_review("Луна полая", "Ложь"), ensure_ascii=False)
    page = f'<meta charset="windows-1251">{script(text)}'.encode("cp1251")
    assert reviews_in_page(page)[0].rating == "Ложь"


def test_only_web_addresses_and_worded_ratings_are_kept():
    review = claim_review(url="javascript:alert(1)", datePublished="01/02/2020")
    review["reviewRating"] = {"ratingValue": 5, "bestRating": 5}
    (found,) = reviews_in(review)
    assert (found.url, found.rating, found.published) == ("", "", None)


KEYS = ["claimReviewed", "reviewRating", "author", "@id", "@type", "url", "text", "claimReview"]
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)


@given(ANY_JSON, st.integers(0, 200))
def test_no_markup_raises(value, dropped):
    text = json.dumps(value)
    for page in (script(text), script(text[:dropped] + text[dropped + 1 :])):
        assert all(review.claim for review in reviews_in_page(page, PAGE))


def test_every_saved_page_gives_a_rated_claim(shared_data):
    folder = shared_data / "fact_checks"
    for line in (folder / "pages.jsonl").read_text().splitlines():
        page = json.loads(line)
        reviews = reviews_in_page((folder / page["file"]).read_bytes(), page["url"])
        assert reviews and all(r.rating and r.url for r in reviews), page["id"]
