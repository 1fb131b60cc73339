from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import OPERATOR, Actor, Channel
from claims.jobs.runner import run_check
from claims.models import ReusableVerdict
from claims.options import CheckOptions
from claims.sent import Sent
from claims.services.results import check_result
from claims.services.submissions import recheck, submit
from evidence.snapshots import as_source, store_snapshot
from evidence.types import Origin
from sources.models import Publisher, Tier
from sources.types import Document
from tests.claims.test_web_finder import AGREES, CLAIM, WordMethod
from tests.support.web import Answer

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def readings(web, monkeypatch):
    calls = []

    class Counting(WordMethod):
        def read(self, statement, sources):
            calls.append(sources)
            return super().read(statement, sources)

    web.use("searxng")
    for host in (2, 3):
        web.add_page("/a", AGREES, host=host)
    monkeypatch.setattr("claims.jobs.runner.build_method", lambda *_: Counting())
    monkeypatch.setattr("sources.fetching.download.RETRY_PAUSES", (0, 0))
    return calls


def run(actor=OPERATOR, options=None, **sent):
    check = submit(actor=actor, sent=Sent(claim=CLAIM.text, **sent), options=options)
    run_check(check.pk)
    check.refresh_from_db()
    return check


def test_a_repeat_gets_its_own_copy_of_the_verdict_without_reading_or_searching(web, readings):
    first = run()
    requests = len(web.requests)
    second = run()

    assert (len(readings), len(web.requests)) == (1, requests)
    assert second.verdicts.get().pk != first.verdicts.get().pk
    one, other = check_result(first), check_result(second)
    assert len(other["evidences"]) == 2
    assert all(one[name] == other[name] for name in ("label", "summary", "evidences"))


def test_a_new_rating_of_a_source_is_never_missed(readings):
    run()
    Publisher.objects.create(pattern="127.0.0.2", name="Rated", tier=Tier.objects.first())

    assert "Rated" in [c.credibility["publisher"] for c in run().verdicts.get().citations.all()]
    assert len(readings) == 2


def test_a_new_library_document_is_never_missed(readings, monkeypatch):
    run()
    added = as_source(store_snapshot(Document(f"{AGREES} So it is."), origin=Origin.LIBRARY))
    monkeypatch.setattr("claims.finders.library.as_sources", lambda hits: [added])

    assert run().verdicts.get().sources_analyzed == 3


def test_other_options_dates_and_partners_are_checked_afresh(readings, partner):
    run()
    run(options=CheckOptions(max_results=5))
    run(speaker="The mayor")
    run(actor=Actor(Channel.API, partner=partner))

    assert len(readings) == 4


def test_a_recheck_and_an_old_verdict_are_checked_afresh(readings):
    claim = run().entries.get().claim
    run_check(recheck(actor=OPERATOR, claim=claim).pk)
    ReusableVerdict.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    run()

    assert len(readings) == 3


def test_a_verdict_that_met_a_passing_failure_is_not_offered(web):
    web.add_page("/down", AGREES, host=4).first = [Answer(503)] * 3

    assert run().verdicts.get().warnings
    assert not ReusableVerdict.objects.exists()


def test_switching_a_cache_off_switches_reuse_off(readings, settings):
    settings.VERIFACT_PAGE_CACHE_HOURS = 0
    run()
    run()

    assert len(readings) == 2
