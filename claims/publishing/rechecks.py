"""Bring a published check back to the queue when its grounds move. The page never changes."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import pauses, ratelimit
from accounts.models import WORKER
from claims.editorial.triage import raise_claim
from claims.editorial.working import working_verdict
from claims.models import Check, Verdict
from claims.publishing import drift
from claims.publishing.drift import Change
from claims.publishing.models import Alert, Edition, Publication
from claims.publishing.public import standing
from claims.queries import MAX_QUERIES
from claims.services.submissions import recheck
from claims.services.verdicts import citations_of
from claims.types import Label
from evidence.types import Stance
from sources.credibility import RatingBook
from verifact.errors import RateLimitedError
from verifact.nlp.text import digest

CHECKS_AT_ONCE = 20


def review_lists_and_library() -> None:
    """Needs no network, so it covers every check each time."""
    book = RatingBook()
    for publication in standing().iterator():
        for cited in publication.edition.citations:
            _record(
                publication.edition,
                [drift.downgrade_of(cited, book), drift.library_change_of(cited)],
            )


def recheck_due() -> None:
    collect_finished_searches()
    if not settings.VERIFACT_RECHECK_DAYS or pauses.is_paused(pauses.CHECKING):
        return
    for publication in _due("pages_checked_at"):
        review_pages(publication)
    for publication in _due("searched_at"):
        if not search_again(publication):
            break


def review_pages(publication: Publication) -> None:
    edition = publication.edition
    changes = [change for change in map(drift.page_change_of, edition.citations) if change]
    edition.alerts.filter(raised_at=None).exclude(key__in=map(_key, changes)).delete()
    _record(edition, changes)
    Publication.objects.filter(pk=publication.pk).update(pages_checked_at=timezone.now())


def search_again(publication: Publication) -> bool:
    """Queue a new check of the claim. False if the day's search budget is spent."""
    budget = ratelimit.Allowance(settings.VERIFACT_RECHECK_QUERIES_PER_DAY, 86_400)
    try:
        with transaction.atomic():
            # The most that a check can use is set aside, so the budget cannot be overrun.
            ratelimit.spend("rechecks", budget, cost=MAX_QUERIES)
            run = recheck(actor=WORKER, claim=publication.claim, priority=Check.Priority.RECHECK)
            Publication.objects.filter(pk=publication.pk).update(
                pending_run=run, searched_at=timezone.now()
            )
    except RateLimitedError:
        return False
    return True


def collect_finished_searches() -> None:
    ended = standing().exclude(pending_run=None).exclude(pending_run__status__in=Check.OPEN)
    for publication in ended:
        if publication.pending_run and publication.pending_run.status == Check.Status.SUCCEEDED:
            verdict = working_verdict(publication.claim)
            _record(publication.edition, [_new_evidence(publication.edition, verdict)])
        Publication.objects.filter(pk=publication.pk).update(pending_run=None)


def _due(field: str) -> QuerySet[Publication]:
    cut_off = timezone.now() - timedelta(days=settings.VERIFACT_RECHECK_DAYS)
    return standing().filter(**{f"{field}__lt": cut_off}).order_by(field)[:CHECKS_AT_ONCE]


def _new_evidence(edition: Edition, now: Verdict | None) -> Change | None:
    if now is None or now.label in (edition.suggestion, edition.label):
        return None
    then = edition.revision.verdict
    known = {citation.passage.quote for citation in citations_of(then)} if then else set()
    # Evidence that merely failed to turn up this time is an outage, not news.
    fresh = [
        citation.passage
        for citation in citations_of(now)
        if citation.stance != Stance.DISCUSSES and citation.passage.quote not in known
    ]
    if not fresh:
        return None
    return Change(
        Alert.Kind.NEW_EVIDENCE,
        source=fresh[0].snapshot.url or fresh[0].snapshot.title,
        before=f"{Label(then.label).verdict}. {then.summary}" if then else "No suggestion.",
        after=f"{Label(now.label).verdict}. {now.summary}",
    )


def _key(change: Change) -> str:
    # The summary of a rerun varies in ways that are no new reason to look.
    after = (
        change.after.partition(".")[0] if change.kind == Alert.Kind.NEW_EVIDENCE else change.after
    )
    return digest(change.kind, change.source, after)


def _record(edition: Edition, changes: Iterable[Change | None]) -> None:
    for change in filter(None, changes):
        with transaction.atomic():
            details = {
                name: getattr(change, name) for name in ("kind", "source", "before", "after")
            }
            alert, is_new = edition.alerts.get_or_create(key=_key(change), defaults=details)
            if alert.raised_at is None and not (is_new and change.is_doubtful):
                raise_claim(actor=WORKER, claim=edition.publication.claim, reason=f"{alert}.")
                alert.raised_at = timezone.now()
                alert.save()
