from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sources.credibility import credibility_of
from sources.models import DomainAge, ListedRating, Publisher
from sources.ratings.domain_age import learn_age
from sources.ratings.patterns import clean_pattern
from sources.ratings.unrated import score_site
from sources.types import Document, Flag
from tests.support.web import Answer

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("url", "publisher", "weight"),
    [
        ("https://WWW.Reuters.com./world", "Reuters", 1.5),
        ("https://web.archive.org/web/2020/https://reuters.com/a", "Reuters", 1.5),
        ("https://reuters.com/fact-check/a", "Reuters Fact Check", 1.5),
        ("https://reuters.com.example.org/", "example.org", 1),
        ("https://notreuters.com/", "notreuters.com", 1),
        ("https://reuters.com@example.org/reuters.com", "example.org", 1),
        ("https://www.cdc.gov/flu", "cdc.gov", 1.4),
        ("https://www.gov.uk/guidance", "UK government", 1.4),
        ("https://cdc.gov.example.org/", "example.org", 1),
        ("https://forbes.com/sites/someone/a", "Forbes contributors", 0.5),
        ("https://forbes.com/a/../%53ites/someone", "Forbes contributors", 0.5),
        ("https://forbes.com/sitesmap", "Forbes", 1),
        ("https://someone.blogspot.com/", "someone.blogspot.com", 0.4),
        ("https://theonion.com/a", "The Onion", 0),
        ("not an address", "", 1),
    ],
)
def test_the_most_specific_pattern_names_the_publisher(url, publisher, weight):
    rating = credibility_of(url)
    assert (rating.publisher, rating.weight) == (publisher, weight)


def test_every_starting_publisher_is_well_formed_and_matches_itself():
    publishers = list(Publisher.objects.all())
    assert len(publishers) > 300
    for publisher in publishers:
        assert clean_pattern(publisher.pattern) == publisher.pattern
        assert publisher.reason
        assert set(publisher.flags) <= set(Flag)
        host = f"www{publisher.pattern}" if publisher.pattern[0] == "." else publisher.pattern
        assert credibility_of(f"https://{host}").tier == publisher.tier.name, publisher.pattern


@given(
    page=st.builds(
        Document,
        text=st.text(),
        url=st.sampled_from(["http://a.example/", "https://a.example/"]),
        author=st.text(max_size=5),
        published=st.none() | st.dates(),
    ),
    registered_on=st.none() | st.dates(),
)
def test_what_a_site_controls_never_lifts_it_above_the_default(page, registered_on):
    score = score_site(listed={}, registered_on=registered_on, page=page)
    assert 0 < score.value <= 0.5
    assert score.weight_factor <= 1
    assert score.reasons


def test_a_shouting_anonymous_page_scores_lower_with_its_reasons():
    url = "http://cures.example/"
    rating = credibility_of(url, Document("SHOCKING truth they HIDDEN from you! " * 10, url))
    assert rating.weight < 0.6
    assert all(sign in " ".join(rating.reasons) for sign in ("HTTPS", "author", "capitals", "bait"))


def test_imported_scores_move_only_the_sites_without_a_tier():
    for pattern, score in (("example.org", 0.9), ("bad.example", 0.1), ("reuters.com", 0.1)):
        ListedRating.objects.create(list_name="A list", pattern=pattern, score=score)
    ListedRating.objects.create(list_name="B", pattern="joke.example", score=0.1, is_satire=True)

    assert 1 < credibility_of("https://news.example.org/").weight <= 1.3
    assert credibility_of("https://bad.example/").reasons == ("A list scores it 0.10.",)
    assert credibility_of("https://reuters.com/").weight == 1.5
    assert not credibility_of("https://joke.example/").can_decide


def test_a_young_domain_counts_less_and_an_unknown_age_changes_nothing(web, settings):
    born = f"{date.today() - timedelta(days=9)}T00:00:00Z"
    answers = {
        "young.example": Answer(
            json={"events": [{"eventAction": "registration", "eventDate": born}]}
        ),
        "silent.example": Answer(json={"events": None}),
        "absent.example": Answer(status=404),
        "down.example": Answer(status=503),
    }
    urls = [
        web.route("GET", f"/domain/{name}", lambda _, a=answer: a)
        for name, answer in answers.items()
    ]
    settings.VERIFACT_OFFLINE, settings.VERIFACT_RDAP = False, True
    settings.VERIFACT_RDAP_URL = web.url().rstrip("/")

    for domain in [*answers, "young.example"]:
        learn_age(domain)

    assert [credibility_of(f"https://{domain}/").weight for domain in answers] == [0.6, 1, 1, 1]
    assert len(web.requests_for(urls[0])) == 1
    assert not DomainAge.objects.filter(domain="down.example").exists()
