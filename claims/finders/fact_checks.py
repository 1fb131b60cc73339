"""Earlier fact checks of a claim: stored ones, Google's, and those marked up in fetched pages."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import Actor
from claims.case import Case, Haul
from claims.matching.entries import Match
from claims.matching.search import Matcher
from claims.options import CheckOptions
from evidence.factchecks import google
from evidence.factchecks.markup import reviews_in_page
from evidence.factchecks.types import Meaning, Review
from evidence.models import Snapshot
from evidence.snapshots import as_source, store_snapshot
from evidence.types import Origin, SourceText
from sources.addresses import is_within, page_key
from sources.credibility import credibility_of
from sources.fetching.pages import PageRequest
from sources.types import Document, Flag
from verifact.errors import UnavailableError, VeriFactError
from verifact.nlp.sentences import Span
from verifact.serial import to_json

MAX_LISTED = 5
MAX_LEADS = 3
LEAST_SCORE = 0.2
# Below this a candidate is not worth the reranker's time.
LEAST_SIMILARITY = 0.45


@dataclass(frozen=True)
class EarlierChecksFinder:
    """Runs first in every check."""

    actor: Actor
    options: CheckOptions
    with_own_ratings: bool = True
    """Off for a recheck, which must not confirm the desk's rating with that same rating."""

    def find(self, case: Case) -> Iterator[Haul]:
        matcher = Matcher(case.statement)
        stored = matcher.among_stored(
            self.actor,
            limit=MAX_LISTED,
            least_similarity=LEAST_SIMILARITY,
            with_own=self.with_own_ratings,
        )
        wanted = (m for m in stored if m.origin == "desk" or self._admits(m.review.url))
        yield _haul(wanted, case, owner=self.actor)
        if not google.why_off():
            yield from self._follow_google(matcher, case)

    def _follow_google(self, matcher: Matcher, case: Case) -> Iterator[Haul]:
        """Google's results may not be kept. They are leads: what is kept comes from the pages."""
        try:
            reviews = google.search_claims(matcher.query)
        except UnavailableError as error:
            yield Haul(warnings=(error.message,))
            return
        listed = {page_key(entry["url"]) for entry in case.gathered.earlier_checks}
        fresh = [r for r in reviews if r.url and page_key(r.url) not in listed]
        leads = matcher.among([r for r in fresh if self._admits(r.url)], "google", limit=MAX_LEADS)
        requests = [
            (lead, PageRequest(lead.review.url, admits=self._admits))
            for lead in leads
            if _is_worth_listing(lead)
        ]
        for lead, request in requests:
            try:
                page = request.document()
            except VeriFactError as error:
                warning = f"A fact check at {lead.review.url} could not be read. {error.message}"
                yield Haul(warnings=(warning,))
                continue
            if marked_up := _reviews_served_by(page.url, page.original):
                yield _haul(matcher.among(marked_up, "page", limit=MAX_LISTED), case)
            elif lead.is_same:
                yield Haul(sources=(as_source(store_snapshot(page, origin=Origin.WEB)),))

    def _admits(self, url: str) -> bool:
        allowed, blocked = self.options.allow_domains, self.options.block_domains
        if is_within(url, blocked) or Flag.BLOCKED in credibility_of(url).flags:
            return False
        return not allowed or is_within(url, allowed)


class PageReviewFinder:
    """Runs after the web finder, and reads the ClaimReview of the pages that it fetched."""

    def find(self, case: Case) -> Iterator[Haul]:
        fetched = [source.id for source in case.gathered.sources if source.origin is Origin.WEB]
        pages = Snapshot.objects.filter(public_id__in=fetched, media_type__contains="html")
        reviews = [
            review
            for url, original in pages.order_by("pk").values_list("url", "original").iterator(1)
            for review in _reviews_served_by(url, bytes(original))
        ]
        yield _haul(Matcher(case.statement).among(reviews, "page", limit=MAX_LISTED), case)


def _reviews_served_by(url: str, page: bytes) -> list[Review]:
    """Whatever address the markup gives, it counts as the word of the site that served it."""
    return [replace(review, url=url) for review in reviews_in_page(page, url)]


def _is_worth_listing(match: Match) -> bool:
    return match.is_same or match.score >= LEAST_SCORE


def _haul(matches: Iterable[Match], case: Case, *, owner: Actor | None = None) -> Haul:
    """Every match is listed once. Only those that apply become evidence."""
    seen = {_key(e["url"], e["id"], e["claim"]) for e in case.gathered.earlier_checks}
    article = page_key(case.statement.context_url)
    sources, entries = [], []
    for match in filter(_is_worth_listing, matches):
        url = match.review.url
        key = _key(url, match.id, match.review.claim)
        if key in seen or (url and page_key(url) == article):
            continue
        seen.add(key)
        source = _as_evidence(match, owner) if match.applies else None
        sources += [source] if source else []
        entries.append(match.to_entry(source.id if source else ""))
    return Haul(sources=tuple(sources), earlier_checks=tuple(entries))


def _key(url: str, public_id: str, claim: str) -> tuple[str, str]:
    return page_key(url) if url else public_id, claim.casefold()


def _as_evidence(match: Match, owner: Actor | None) -> SourceText:
    review = match.review
    with translation.override(review.language or "en"):
        claim, rating = _("Claim"), _("Rating")
        title = review.title or _("Fact check by %(publisher)s") % {
            "publisher": match.publisher or _("an unnamed publisher")
        }
    quotable = f"{claim}: {review.claim}\n{rating}: {review.rating}"
    document = Document(
        text=f"{quotable}\n\n{review.body}".strip(),
        url=review.url,
        title=title,
        author=match.publisher,
        published=review.published,
        media_type="application/json",
        original=json.dumps(to_json(review), ensure_ascii=False).encode(),
    )
    snapshot = store_snapshot(
        document, origin=Origin.FACT_CHECK, owner=None if match.is_public else owner
    )
    credibility = replace(match.credibility, publisher=match.publisher)
    source = as_source(snapshot, spans=[Span(0, len(quotable))], credibility=credibility)
    is_mixed = match.meaning is Meaning.PARTLY_TRUE
    return replace(source, declared_stance=match.meaning.stance, declared_mixed=is_mixed)
