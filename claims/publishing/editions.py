"""Publish, correct, update and retract. Each adds an edition; none changes one."""

import json
from copy import copy
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import Actor, Role, Visibility
from claims.editorial import signoff, tickets
from claims.editorial.models import Revision
from claims.editorial.writing import CITATION
from claims.matching.desk import register_desk_check, retract_desk_check
from claims.models import Claim, Event, Submission
from claims.publishing import mail, wayback
from claims.publishing.models import DeskProfile, Edition, Publication
from claims.publishing.public import rating_of
from evidence.models import Passage
from sources.credibility import credibility_of
from verifact.errors import ConflictError, InvalidInputError
from verifact.nlp.text import digest

Kind = Edition.Kind


def draft_edition(revision: Revision) -> Edition:
    """The page that this revision would make. It is not saved."""
    if revision.rating is None:
        raise ConflictError("This revision has no rating yet.")
    claim = revision.claim
    sources = revision.sources.select_related("passage__snapshot").defer(
        "passage__snapshot__original"
    )
    passages = {source.number: source.passage for source in sources}
    # The desk's numbers have gaps. Readers get 1, 2, 3 in the order of citing.
    cited = dict.fromkeys(n for n in map(int, CITATION.findall(revision.body)) if n in passages)
    numbers = {old: new for new, old in enumerate(cited, start=1)}
    edition = Edition(
        revision=revision,
        claim=claim.text,
        claimant=claim.speaker,
        claim_date=claim.claim_date,
        claim_url=_where_it_appeared(claim),
        language=claim.language,
        rating=revision.rating.name,
        label=revision.rating.label,
        headline=revision.headline,
        body=CITATION.sub(lambda mark: f"[{numbers.get(int(mark[1]), mark[1])}]", revision.body),
        citations=[_citation(new, passages[old]) for old, new in numbers.items()],
        author=str(revision.author),
        approver=str(revision.approved_by or ""),
        suggestion=revision.verdict.label if revision.verdict else "",
    )
    content = [edition.claim, edition.rating, edition.headline, edition.body, edition.citations]
    edition.content_hash = digest(json.dumps(content, sort_keys=True))
    return edition


@transaction.atomic
def publish(
    *, actor: Actor, claim: Claim, revision_number: int, kind: str = Kind.PUBLISHED, note: str = ""
) -> Edition:
    """A first edition, or with a kind and a note, a correction or an update."""
    tickets.member(actor, Role.EDITOR)
    claim = tickets.locked(claim).claim
    revision = signoff.approved_revision(claim)
    if revision is None or revision.number != revision_number or revision.rating is None:
        raise ConflictError(
            f"Revision {revision_number} is not approved, or has been edited since."
        )
    publication, is_first = Publication.objects.get_or_create(claim=claim)
    if publication.redacted_at:
        raise ConflictError("This check was taken down, and cannot be published again.")
    if not is_first and kind not in (Kind.CORRECTION, Kind.UPDATE):
        raise InvalidInputError("Say whether this is a correction or an update.", field="kind")
    edition = draft_edition(revision)
    edition.kind = Kind.PUBLISHED if is_first else kind
    edition.note = "" if is_first else tickets.clean_text(note, "note to readers")
    signoff.mark_published(actor=actor, revision=revision)
    _release(
        actor, publication, edition, Event.Kind.PUBLISHED if is_first else Event.Kind.CORRECTED
    )
    register_desk_check(
        claim=claim,
        text=edition.claim,
        rating=revision.rating,
        headline=edition.headline,
        url=publication.url,
        published=timezone.localdate(),
        publisher=DeskProfile.current().name,
    )
    wayback.ask_to_save(edition)
    return edition


@transaction.atomic
def retract(*, actor: Actor, claim: Claim, note: str) -> Edition:
    tickets.member(actor, Role.EDITOR)
    tickets.locked_for_work(actor, claim)
    publication = Publication.objects.filter(claim=claim, redacted_at=None).first()
    if publication is None or publication.edition.is_retraction:
        raise ConflictError("This claim has no published rating to retract.")
    edition = copy(publication.edition)
    edition.pk, edition._state.adding, edition.created_at = None, True, timezone.now()
    edition.kind, edition.note = Kind.RETRACTION, tickets.clean_text(note, "note to readers")
    signoff.mark_retracted(actor=actor, claim=claim)
    _release(actor, publication, edition, Event.Kind.RETRACTED)
    retract_desk_check(claim=claim)
    return edition


def _release(actor: Actor, publication: Publication, edition: Edition, event: Event.Kind) -> None:
    edition.publication, edition.previous = publication, publication.current
    edition.published_by = tickets.member(actor)
    edition.save()
    publication.current = edition
    publication.save(update_fields=["current"])
    Event.objects.create(kind=event, claim=publication.claim, payload=rating_of(publication))
    audit.record(
        actor,
        f"check.{event}",
        publication.claim,
        reason=edition.note,
        kind=edition.kind,
        revision=edition.revision.number,
        rating=edition.rating,
    )
    if edition.previous:
        mail.tell_of_change(edition)


def _citation(number: int, passage: Passage) -> dict[str, Any]:
    snapshot = passage.snapshot
    rating = credibility_of(snapshot.url)
    return {
        "number": number,
        "quote": passage.quote,
        "url": snapshot.url,
        "title": snapshot.title,
        "publisher": rating.publisher,
        "tier": rating.tier,
        "weight": rating.weight if rating.can_decide else 0,
        "flags": sorted(rating.flags),
        "published": snapshot.published.isoformat() if snapshot.published else None,
        "retrieved": snapshot.created_at.date().isoformat(),
        "origin": snapshot.origin,
        "is_public": snapshot.visibility == Visibility.PUBLIC,
        "passage": passage.pk,
        "snapshot": snapshot.public_id,
        "snapshot_hash": snapshot.text_hash,
    }


def _where_it_appeared(claim: Claim) -> str:
    """What a partner sent stays private, even as an address."""
    sent = Submission.objects.filter(appearances__claim=claim, owner_partner=None)
    read = sent.exclude(article=None).exclude(url="")
    return read.order_by("id").values_list("url", flat=True).first() or ""
