"""Legal takedowns. The words go; their hash and an audit entry stay.

tests/claims/publishing/test_takedowns.py fails for a new text column until it is accounted for.
"""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import audit
from accounts.models import Actor, AuditEntry, Role
from claims.api.models import StoredReply
from claims.editorial import signoff, tickets
from claims.editorial.merging import family_of
from claims.editorial.models import Exhibit, Ticket
from claims.editorial.search import index_claim
from claims.investigation.models import Step
from claims.models import (
    REDACTED,
    Check,
    Citation,
    Claim,
    Event,
    ReusableVerdict,
    Submission,
    Verdict,
)
from claims.publishing.models import Alert, Edition, Feedback, Publication
from evidence.factchecks.models import FactCheck
from evidence.factchecks.store import remove_checks
from evidence.library.models import LibraryDocument
from evidence.library.shelving import withdraw
from evidence.models import Snapshot
from evidence.types import Origin
from sources.fetching.models import CachedPage
from sources.search.models import CachedSearch
from verifact.errors import ConflictError
from verifact.nlp.text import digest

# One block a character keeps every stored offset valid.
BLOCK = "█"


@transaction.atomic
def redact_claim(*, actor: Actor, claim: Claim, reason: str) -> None:
    """The claim's wording and all that the desk and the machine wrote about it."""
    tickets.member(actor, Role.ADMIN)
    reason = tickets.clean_text(reason, "reason")
    ticket = tickets.locked(claim)
    claim, family = ticket.claim, family_of(ticket.claim)
    if Check.objects.filter(entries__claim__in=family, status=Check.Status.RUNNING).exists():
        raise ConflictError("A check of this claim is running, and would store its words again.")
    publication = Publication.objects.filter(claim=claim, redacted_at=None).first()
    if publication:
        signoff.mark_retracted(actor=actor, claim=claim)
    elif ticket.is_open:
        tickets.cancel_sign_off(actor, ticket, "The claim was taken down.")
        ticket.decline_reason = Ticket.DeclineReason.OTHER
        tickets.move(ticket, Ticket.Stage.DECLINED)
    for each in family:
        _blank_submissions(each)
        _blank_verdicts(each)
        _blank_desk_work(each)
        _blank_own_rating(each)
        _blank_history(each)
    audit.record(actor, "claim.redacted", claim, reason=reason, text_hash=digest(claim.text))
    if publication:
        publication.redacted_at = timezone.now()
        publication.save(update_fields=["redacted_at"])
        payload = {"is_retracted": True, "url": publication.url}
        Event.objects.create(kind=Event.Kind.RETRACTED, claim=claim, payload=payload)


@transaction.atomic
def redact_snapshot(*, actor: Actor, snapshot: Snapshot, reason: str) -> None:
    """Every stored copy of this text, and every quotation from it."""
    tickets.member(actor, Role.ADMIN)
    reason = tickets.clean_text(reason, "reason")
    shelved = LibraryDocument.objects.filter(snapshot__text_hash=snapshot.text_hash)
    withdraw(actor=actor, documents=shelved, reason=reason)
    _blank_source(snapshot)
    audit.record(actor, "snapshot.redacted", snapshot, reason=reason, text_hash=snapshot.text_hash)


def sources_of(claim: Claim) -> QuerySet[Snapshot]:
    """What a takedown of the claim leaves alone: its evidence, and what was sent with it."""
    family = family_of(claim)
    sent = Submission.objects.filter(appearances__claim__in=family)
    return Snapshot.objects.filter(
        Q(pk__in=Exhibit.objects.filter(claim__in=family).values("passage__snapshot"))
        | Q(pk__in=sent.values("article"))
        | Q(pk__in=sent.values("documents"))
    ).order_by("id")


def _blank_submissions(claim: Claim) -> None:
    for appearance in claim.appearances.all():
        sent = appearance.submission
        for start, end in appearance.places:
            sent.text = sent.text[:start] + BLOCK * len(sent.text[start:end]) + sent.text[end:]
        sent.speaker = ""
        sent.save(update_fields=["text", "speaker"])
    # With its fingerprint gone too, the same words sent again start a new claim.
    blank_claim = {"text": REDACTED, "speaker": "", "fingerprint": digest(claim.public_id)}
    Claim.objects.filter(pk=claim.pk).update(**blank_claim)
    index_claim(Claim.objects.get(pk=claim.pk))


def _blank_verdicts(claim: Claim) -> None:
    verdicts = Verdict.objects.filter(claim=claim)
    _blank_explanations(verdicts)
    for key, statement in verdicts.values_list("pk", "statement"):
        blank = statement | {"text": REDACTED, "speaker": ""}
        verdicts.filter(pk=key).redact(
            statement=blank, parts=[], queries=[], signals={}, warnings=[], earlier_checks=[]
        )
    Citation.objects.filter(verdict__claim=claim).redact(notes=[], signals={})
    Step.objects.filter(entry__claim=claim).delete()


def _blank_desk_work(claim: Claim) -> None:
    claim.revisions.update(
        headline=REDACTED, body=REDACTED, override_reason="", exception_reason=""
    )
    claim.drafts.all().delete()
    claim.notes.all().delete()
    claim.exhibits.update(reason="")
    _blank_readings(claim.exhibits.all(), notes=[], signals={})
    Ticket.objects.filter(claim=claim).update(raised_for="")
    claim.feedback.update(comment="", link="", outcome="")
    claim.feedback.filter(status=Feedback.Status.OPEN).update(status=Feedback.Status.NOTED)
    Alert.objects.filter(edition__publication__claim=claim).delete()
    Edition.objects.filter(publication__claim=claim).redact(
        claim=REDACTED,
        claimant="",
        claim_url="",
        headline=REDACTED,
        body=REDACTED,
        note="",
        citations=[],
    )


def _blank_own_rating(claim: Claim) -> None:
    """Later checks, of any claim, may have listed the desk's rating or stored it as evidence."""
    remove_checks(FactCheck.objects.filter(is_own=True, external_id=claim.public_id))
    for snapshot in _copies_of_rating(claim):
        _blank_source(snapshot)
    _unlist("external_id", claim.public_id)


def _copies_of_rating(claim: Claim) -> list[Snapshot]:
    stored = Snapshot.objects.filter(origin=Origin.FACT_CHECK).only("text", "text_hash", "original")
    return [each for each in stored.iterator() if claim.public_id.encode() in bytes(each.original)]


def _blank_history(claim: Claim) -> None:
    """Who did what and when stays. Their reasons and details may repeat the words."""
    StoredReply.objects.filter(body__contains=claim.public_id).update(body="{}")
    Event.objects.filter(claim=claim).redact(payload={})
    history = AuditEntry.objects.filter(pk__in=audit.history(claim).values("pk"))
    history.filter(~Q(action="claim.redacted")).redact(reason="", details={})


def _blank_source(snapshot: Snapshot) -> None:
    copies = Snapshot.objects.filter(text_hash=snapshot.text_hash)
    CachedPage.objects.filter(url__in=copies.values("url")).delete()
    # Any search's snippets may quote it.
    CachedSearch.objects.all().delete()
    Submission.objects.filter(article__in=copies).update(text="")
    Check.objects.filter(submission__article__in=copies).update(set_aside=[])
    citing = Verdict.objects.filter(citations__passage__snapshot__in=copies)
    _blank_explanations(citing)
    Step.objects.filter(entry__verdict__in=citing).delete()
    # These repeat a summary.
    Alert.objects.filter(
        kind=Alert.Kind.NEW_EVIDENCE, edition__publication__claim__in=citing.values("claim")
    ).delete()
    Citation.objects.filter(passage__snapshot__in=copies).redact(notes=[])
    _blank_readings(Exhibit.objects.filter(passage__snapshot__in=copies), notes=[])
    for public_id in copies.filter(origin=Origin.FACT_CHECK).values_list("public_id", flat=True):
        _unlist("source_id", public_id)
    editions = Edition.objects.filter(revision__sources__passage__snapshot__in=copies).distinct()
    for edition in editions:
        _blank_quotes(edition, snapshot.text_hash)
    copies.redact(text=BLOCK * len(snapshot.text), original=b"", title=REDACTED, author="")


def _unlist(field: str, public_id: str) -> None:
    """Take an earlier check, known by this field of its entry, off every verdict's list."""
    listing = Verdict.objects.filter(earlier_checks__icontains=public_id)
    for key, entries in list(listing.values_list("pk", "earlier_checks")):
        others = [entry for entry in entries if entry[field] != public_id]
        Verdict.objects.filter(pk=key).redact(earlier_checks=others)
    Step.objects.filter(haul__icontains=public_id).delete()


def _blank_explanations(verdicts: QuerySet[Verdict]) -> None:
    # A repeated claim must never be given a copy of a blanked verdict.
    ReusableVerdict.objects.all().delete()
    chosen = Verdict.objects.filter(pk__in=verdicts.values("pk"))
    chosen.redact(summary=REDACTED, reason=REDACTED, notes=[], graph={}, extras={})


def _blank_readings(exhibits: QuerySet[Exhibit], **blanks: object) -> None:
    for exhibit in exhibits:
        exhibit.reading |= blanks
        exhibit.save(update_fields=["reading"])


def _blank_quotes(edition: Edition, text_hash: str) -> None:
    gone = {each["quote"] for each in edition.citations if each["snapshot_hash"] == text_hash}

    def blanked(citations: list[dict[str, str]]) -> list[dict[str, str]]:
        blank = {"quote": REDACTED, "title": REDACTED}
        return [each | blank if each["quote"] in gone else each for each in citations]

    Edition.objects.filter(pk=edition.pk).redact(citations=blanked(edition.citations))
    edition.alerts.all().delete()
    events = Event.objects.filter(claim=edition.publication.claim)
    for event in events.filter(payload__has_key="citations"):
        payload = event.payload | {"citations": blanked(event.payload["citations"])}
        events.filter(pk=event.pk).redact(payload=payload)
