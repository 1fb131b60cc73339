"""Legal takedowns. The words go; their hash and an audit entry stay."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import audit
from accounts.models import Actor, AuditEntry, Role
from claims.api.models import StoredReply
from claims.editorial import signoff, tickets
from claims.editorial.merging import family_of
from claims.editorial.models import Ticket
from claims.editorial.search import index_claim
from claims.investigation.models import Step
from claims.matching.desk import retract_desk_check
from claims.models import Citation, Claim, EditorialStatus, Event, Verdict
from claims.publishing.models import Alert, Edition, Feedback, Publication
from evidence.library.models import LibraryDocument
from evidence.library.shelving import withdraw
from evidence.models import Snapshot
from sources.fetching.models import CachedPage
from verifact.nlp.text import digest

REDACTED = "[redacted]"
# One block a character keeps every stored offset valid.
BLOCK = "█"


@transaction.atomic
def redact_claim(*, actor: Actor, claim: Claim, reason: str) -> None:
    """The claim's wording and all that the desk and the machine wrote about it."""
    tickets.member(actor, Role.ADMIN)
    reason = tickets.clean_text(reason, "reason")
    claim = tickets.locked(claim).claim
    text_hash = digest(claim.text)
    for each in family_of(claim):
        _blank_claim(each)
    audit.record(actor, "claim.redacted", claim, reason=reason, text_hash=text_hash)
    if publication := Publication.objects.filter(claim=claim, redacted_at=None).first():
        publication.redacted_at = timezone.now()
        publication.save(update_fields=["redacted_at"])
        if claim.editorial_status != EditorialStatus.RETRACTED:
            signoff.mark_retracted(actor=actor, claim=Claim.objects.get(pk=claim.pk))
        payload = {"is_retracted": True, "url": publication.url}
        Event.objects.create(kind=Event.Kind.RETRACTED, claim=claim, payload=payload)


@transaction.atomic
def redact_snapshot(*, actor: Actor, snapshot: Snapshot, reason: str) -> None:
    """Every stored copy of this text, and every quotation from it."""
    tickets.member(actor, Role.ADMIN)
    reason = tickets.clean_text(reason, "reason")
    copies = Snapshot.objects.filter(text_hash=snapshot.text_hash)
    withdraw(
        actor=actor, documents=LibraryDocument.objects.filter(snapshot__in=copies), reason=reason
    )
    CachedPage.objects.filter(url__in=copies.values("url")).delete()
    _blank_explanations(Verdict.objects.filter(citations__passage__snapshot__in=copies))
    Citation.objects.filter(passage__snapshot__in=copies).redact(notes=[])
    editions = Edition.objects.filter(revision__sources__passage__snapshot__in=copies).distinct()
    for edition in editions:
        _blank_quotes(edition, snapshot.text_hash)
    copies.redact(text=BLOCK * len(snapshot.text), original=b"", title=REDACTED, author="")
    audit.record(actor, "snapshot.redacted", snapshot, reason=reason, text_hash=snapshot.text_hash)


def _blank_claim(claim: Claim) -> None:
    retract_desk_check(claim=claim)
    for appearance in claim.appearances.filter(submission__article=None):
        sent, start, end = appearance.submission, appearance.start, appearance.end
        sent.text = sent.text[:start] + BLOCK * len(sent.text[start:end]) + sent.text[end:]
        sent.speaker = ""
        sent.save(update_fields=["text", "speaker"])
    verdicts = Verdict.objects.filter(claim=claim)
    _blank_explanations(verdicts)
    for key, statement in verdicts.values_list("pk", "statement"):
        blank = statement | {"text": REDACTED, "speaker": ""}
        verdicts.filter(pk=key).redact(
            statement=blank, parts=[], queries=[], signals={}, earlier_checks=[]
        )
    Citation.objects.filter(verdict__claim=claim).redact(notes=[], signals={})
    claim.revisions.update(
        headline=REDACTED, body=REDACTED, override_reason="", exception_reason=""
    )
    claim.drafts.all().delete()
    claim.notes.all().delete()
    claim.exhibits.update(reason="")
    Ticket.objects.filter(claim=claim).update(raised_for="")
    Step.objects.filter(entry__claim=claim).delete()
    Feedback.objects.filter(claim=claim).update(comment="")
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
    StoredReply.objects.filter(body__contains=claim.public_id).update(body="{}")
    Event.objects.filter(claim=claim).redact(payload={})
    # Who did what and when stays. Their reasons and details may repeat the words.
    history = AuditEntry.objects.filter(pk__in=audit.history(claim).values("pk"))
    history.filter(~Q(action="claim.redacted")).redact(reason="", details={})
    # With its fingerprint gone too, the same words sent again start a new claim.
    blank_claim = {"text": REDACTED, "speaker": "", "fingerprint": digest(claim.public_id)}
    Claim.objects.filter(pk=claim.pk).update(**blank_claim)
    index_claim(Claim.objects.get(pk=claim.pk))


def _blank_explanations(verdicts: QuerySet[Verdict]) -> None:
    chosen = Verdict.objects.filter(pk__in=verdicts.values("pk"))
    chosen.redact(summary=REDACTED, notes=[], graph={}, extras={})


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
