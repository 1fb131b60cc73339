from datetime import date

import pytest
from django.apps import apps

from accounts import pauses
from accounts.models import OPERATOR
from claims.case import Case, Haul
from claims.editorial.models import Rating
from claims.finders.fact_checks import EarlierChecksFinder, PageReviewFinder
from claims.matching.desk import register_desk_check
from claims.options import CheckOptions
from evidence.factchecks import doctor, google
from evidence.snapshots import as_source, store_snapshot
from evidence.types import Origin, Stance, Statement
from sources.types import Document
from tests.support.fact_checks import claim_review, import_rows, script
from tests.support.records import stored_verdict
from tests.support.web import Answer
from verifact.diagnosis import Health
from verifact.nlp.loading import LazyModel

pytestmark = pytest.mark.django_db

CLAIM = "The council sold 40 parks to developers."
ROW = {"claim": CLAIM, "rating": "Pants on Fire", "url": "https://www.politifact.com/parks"}
KEY = "a-secret-key"
ARTICLE = (
    "A post about the city's parks has been shared widely this week, and we looked into it.\n\n"
    "The land registry lists the council as the owner of every park, as it did ten years ago."
)


def gather(finder=None, claim=CLAIM, sources=()):
    case = Case(Statement(claim), None, lambda stage: None)
    case.add(Haul(sources=tuple(sources)))
    for haul in (finder or EarlierChecksFinder(OPERATOR, CheckOptions())).find(case):
        case.add(haul)
    return case.gathered


def use_google(web, answer):
    web.route("GET", "/v1alpha1/claims:search", answer)
    web.use(GOOGLE_FACTCHECK_API_KEY=KEY, VERIFACT_GOOGLE_FACTCHECK_URL=web.url("/").rstrip("/"))


def google_claim(url, text=CLAIM):
    review = {"url": url, "title": "As Google has it", "textualRating": "False"}
    return {"text": text, "claimReview": [review]}


def test_with_nothing_stored_no_model_is_loaded(monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(LazyModel, "load", None)
    with django_assert_max_num_queries(3):
        assert gather() == gather(PageReviewFinder()) == Haul()


@pytest.mark.models
def test_a_rating_of_the_same_claim_is_evidence():
    import_rows(ROW, {"claim": "Bananas cure flu.", "rating": "False"})

    haul = gather()

    (source,), (entry,) = haul.sources, haul.earlier_checks
    assert (source.origin, source.declared_stance) == (Origin.FACT_CHECK, Stance.REFUTES)
    assert source.text[slice(*source.spans[0])] == f"Claim: {CLAIM}\nRating: Pants on Fire"
    assert (entry["grade"], entry["publisher"], entry["established"], entry["source_id"]) == (
        *("false", "PolitiFact", True, source.id),
    )


@pytest.mark.models
@pytest.mark.parametrize(
    ("change", "relation"),
    [
        ({"claim": "The council sold 4 parks to developers."}, "related"),
        ({"claim": "The council never sold 40 parks to developers."}, "related"),
        ({"rating": "Bananas"}, "same"),
        ({"url": "https://www.theonion.com/parks"}, "same"),
    ],
)
def test_other_checks_are_listed_and_never_read(change, relation):
    import_rows(ROW | change)
    haul = gather()
    assert haul.sources == ()
    assert [(e["relation"], e["applies"]) for e in haul.earlier_checks] == [(relation, False)]


@pytest.mark.models
def test_blocked_domains_and_on_a_recheck_own_ratings_are_left_out():
    import_rows(ROW)
    claim, rating = stored_verdict(CLAIM).claim, Rating.objects.get(name="Misleading")
    register_desk_check(
        claim=claim, text=CLAIM, rating=rating, headline="", url="/a/", published=date.today()
    )
    options = CheckOptions(block_domains=("politifact.com",))

    (source,) = gather(EarlierChecksFinder(OPERATOR, options)).sources

    assert (source.url, source.declared_mixed) == ("/a/", True)
    assert gather(EarlierChecksFinder(OPERATOR, options, with_own_ratings=False)) == Haul()


@pytest.mark.models
def test_markup_counts_as_the_word_of_the_site_that_served_it():
    markup = script(claim_review(CLAIM, "True", url=ROW["url"], author={"name": "PolitiFact"}))
    page = Document(
        ARTICLE, "https://blog.example/parks", media_type="text/html", original=markup.encode()
    )

    haul = gather(PageReviewFinder(), sources=[as_source(store_snapshot(page, origin=Origin.WEB))])

    (entry,), credibility = haul.earlier_checks, haul.sources[1].credibility
    assert (entry["publisher"], entry["url"]) == ("blog.example", page.url)
    assert (credibility.tier, entry["established"]) == ("Unrated", False)


@pytest.mark.models
def test_googles_results_are_leads_and_only_the_pages_are_kept(web):
    marked = web.add_page("/marked", ARTICLE, head=script(claim_review(CLAIM, "Falso")))
    plain = web.add_page("/plain", f"{ARTICLE} That is all.", host=3)
    related = web.add_page("/related", ARTICLE, host=4)
    pages = {
        None: {
            "claims": [google_claim(related.url, CLAIM.replace("40", "9"))],
            "nextPageToken": "2",
        },
        "2": {"claims": [google_claim(marked.url), google_claim(plain.url)]},
    }
    use_google(web, lambda request: Answer(json=pages[request.params.get("pageToken")]))

    haul = gather()

    assert {(s.url, s.declared_stance) for s in haul.sources} == {
        *((marked.url, Stance.REFUTES), (plain.url, None)),
    }
    assert [entry["rating"] for entry in haul.earlier_checks] == ["Falso"]
    tables = [model for model in apps.get_models() if model._meta.managed]
    kept = [list(table._base_manager.values_list()) for table in tables]
    assert "As Google has it" not in f"{haul} {kept}"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Answer(400, json={"error": {"message": f"API key {KEY} not valid"}}), "refused GOOGLE"),
        (Answer(429, json={"error": {"message": "Quota exceeded"}}), "quota"),
        (Answer(500), "HTTP 500"),
        (Answer(body="<html>"), "other than JSON"),
        (Answer(json={}, delay=3), "did not answer"),
    ],
)
def test_a_failure_at_google_is_a_warning_that_names_it(web, monkeypatch, answer, cause):
    if answer.delay:
        monkeypatch.setattr(google, "SECONDS", 0.3)
    use_google(web, answer)

    (warning,) = gather().warnings

    assert warning.startswith("Google Fact Check") and cause in warning and KEY not in warning
    assert next(doctor.checks(live=True)).health is Health.FAILED


def test_google_is_left_alone_when_offline_or_paused(web, settings):
    use_google(web, Answer(json={}))
    settings.VERIFACT_OFFLINE = True
    assert gather() == Haul()
    settings.VERIFACT_OFFLINE = False
    pauses.set_paused(pauses.provider(google.NAME), True, actor=OPERATOR)
    assert gather() == Haul()
    assert web.requests == []
