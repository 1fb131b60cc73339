from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import OPERATOR
from claims.editorial.models import Ticket
from claims.editorial.triage import dismiss
from claims.jobs.waiting import run_now
from claims.models import Check
from claims.publishing import rechecks
from claims.publishing.models import Alert, Edition, Publication
from claims.publishing.public import public_rating
from evidence.library.models import LibraryDocument
from evidence.library.sample import install_sample_once
from evidence.library.shelving import withdraw
from sources.models import Publisher, Tier
from tests.support.desk import acting
from tests.support.publishing import published
from tests.support.records import stored_verdict

pytestmark = pytest.mark.django_db(transaction=True)

QUOTE = "Traffic first crossed the harbour bridge in March 1932."
REST = (
    "A page at the harbour. More follows. The arch was built from both shores at once, and its two"
    " halves met high above the water after years of work by some fourteen hundred people. Ferries"
    " had carried all the traffic until then, and many of them were sold when the road was ready."
)


@pytest.fixture
def page(web):
    web.use()
    return web.add_page("/bridge", f"{QUOTE}\n\n{REST}", title="The bridge")


@pytest.fixture
def cited(page, people):
    claim = stored_verdict(evidence=[(page.url, QUOTE, "supports")]).claim
    return published(claim, rating="True", body="It did [1].", **people)


def raised():
    return list(Alert.objects.exclude(raised_at=None).values_list("kind", "after"))


def test_a_changed_passage_brings_the_check_back_once_and_leaves_the_page_alone(
    cited, page, editor
):
    before, changed = public_rating(cited.claim), QUOTE.replace("1932", "1933")
    page.write(f"{changed}\n\n{REST}")

    rechecks.review_pages(cited)

    assert raised() == [("changed", changed)]
    assert Ticket.objects.get().is_open
    assert public_rating(cited.claim) == before
    dismiss(actor=acting(editor), claim=cited.claim, reason="A typing slip.")
    rechecks.review_pages(cited)
    assert not Ticket.objects.get().is_open


def test_a_change_elsewhere_or_a_passing_outage_raises_nothing(cited, page):
    page.write(f"A new opening line.\n\n{QUOTE.replace(' the ', '  The ')}\n\n{REST}")
    rechecks.review_pages(cited)
    for page.status in (503, 403):
        rechecks.review_pages(cited)
    page.status = 200
    page.write("We're down for scheduled maintenance while our engineers upgrade servers. " * 5)
    rechecks.review_pages(cited)
    page.write(f"{QUOTE}\n\n{REST}")
    rechecks.review_pages(cited)
    assert not Alert.objects.exists()
    assert not Ticket.objects.get().is_open


def test_a_page_that_is_gone_or_stays_replaced_is_raised(cited, page):
    page.write("This domain is for sale, so please contact our broker today about pricing. " * 5)
    for _ in range(2):
        rechecks.review_pages(cited)
    page.status = 404
    rechecks.review_pages(cited)
    assert sorted(kind for kind, _ in raised()) == ["changed", "gone"]


def test_a_downgraded_source_is_raised_and_an_upgraded_one_is_not(publication):
    Tier.objects.filter(slug="top").update(weight=1.8)
    rechecks.review_lists_and_library()
    assert raised() == []
    Publisher.objects.filter(pattern="reuters.com").update(tier=Tier.objects.get(slug="weak"))
    rechecks.review_lists_and_library()
    assert raised() == [("downgraded", "Weak record (× 0.5), wire")]


def test_a_withdrawn_library_document_is_raised(publication):
    install_sample_once()
    document = LibraryDocument.objects.first()
    from_library = {"origin": "library", "snapshot": document.snapshot.public_id}
    Edition.objects.all().redact(citations=[publication.edition.citations[0] | from_library])
    rechecks.review_lists_and_library()
    assert raised() == []
    withdraw(actor=OPERATOR, documents=[document])
    rechecks.review_lists_and_library()
    assert [kind for kind, _ in raised()] == ["withdrawn"]


def test_searches_wait_until_they_are_due_and_stop_at_the_budget(people, settings):
    settings.VERIFACT_RECHECK_QUERIES_PER_DAY = 15
    for name in ("north", "south"):
        published(stored_verdict(f"The {name} bridge opened in 1932.").claim, **people)
    waiting = Check.objects.filter(priority=Check.Priority.RECHECK)
    rechecks.recheck_due()
    assert not waiting.exists()
    Publication.objects.update(searched_at=timezone.now() - timedelta(days=8))
    rechecks.recheck_due()
    assert waiting.count() == 1


@pytest.mark.models
def test_new_evidence_against_a_check_raises_it_but_finding_nothing_does_not(publication, web):
    def search_again():
        rechecks.search_again(publication)
        run_now(Publication.objects.get().pending_run)
        rechecks.collect_finished_searches()

    search_again()
    assert raised() == []

    web.use("searxng")
    denial = "The harbour bridge did not open in 1932. Records show that it opened in 1958."
    web.add_page("/records", f"{denial}\n\n{REST}", title="When the harbour bridge opened")
    search_again()

    assert [kind for kind, _ in raised()] == ["new_evidence"]
    assert public_rating(publication.claim)["rating"] == "True"
