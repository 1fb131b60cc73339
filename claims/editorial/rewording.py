"""Change what is being checked. What people sent stays in their submissions, word for word."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction

from accounts import audit
from accounts.models import Actor
from claims.editorial import tickets, triage
from claims.editorial.intake import enter_queue
from claims.editorial.measuring import measure
from claims.editorial.models import Exhibit, Ticket
from claims.editorial.readings import exhibits_of, statement_for
from claims.editorial.search import index_claim
from claims.models import Appearance, Check, Claim
from claims.options import CheckOptions
from claims.sent import Sent
from claims.services.submissions import find_or_add_claim, fingerprint_of, recheck
from verifact.errors import ConflictError, InvalidInputError
from verifact.nlp.language import detect_language
from verifact.nlp.sentences import Span
from verifact.nlp.text import one_line

MAX_PARTS = 10


@transaction.atomic
def rerun(*, actor: Actor, claim: Claim, investigate: bool = False) -> Check:
    """Search and read again. The checkers' changes are applied to what comes back."""
    tickets.locked_for_work(actor, claim)
    waiting = Check.objects.filter(entries__claim=claim, status=Check.Status.QUEUED)
    if queued := waiting.filter(owner_user__isnull=False).first():
        return queued
    audit.record(actor, "claim.investigated" if investigate else "claim.rerun", claim)
    return recheck(actor=actor, claim=claim, options=CheckOptions(investigate=investigate))


def reword(*, actor: Actor, claim: Claim, text: str, speaker: str, claim_date: date | None) -> None:
    """Reword a claim and check it again. It waits for a worker: call it outside a transaction."""
    _require_changeable(actor, Ticket.objects.get(claim=claim))
    sent = Sent(claim=text, speaker=speaker).cleaned()
    if (sent.claim, sent.speaker, claim_date) == (claim.text, claim.speaker, claim.claim_date):
        return
    reworded = Claim(text=sent.claim, speaker=sent.speaker, claim_date=claim_date)
    reworded.language = detect_language(sent.claim, claim.language)
    reworded.fingerprint = fingerprint_of(
        text=sent.claim, claim_date=claim_date, speaker=sent.speaker, partner=claim.owner_partner
    )
    if Claim.objects.filter(fingerprint=reworded.fingerprint).exclude(pk=claim.pk).exists():
        raise ConflictError("The desk already has a claim in those words. Merge this one into it.")
    added = _read_again(claim, reworded)
    with transaction.atomic():
        ticket = tickets.locked(claim)
        _require_changeable(actor, ticket)
        claim, was = ticket.claim, statement_for(ticket.claim)
        for name in ("text", "speaker", "claim_date", "language", "fingerprint"):
            setattr(claim, name, getattr(reworded, name))
        claim.save()
        index_claim(claim)
        Exhibit.objects.bulk_update(added, ["reading"])
        if was.text != claim.text:
            # A passage that supported the old wording may refute the new one.
            claim.exhibits.update(stance="")
        ticket.machine_verdict = ticket.verdict = None
        tickets.cancel_sign_off(actor, ticket, "The claim was reworded.")
        tickets.begin_work(ticket, tickets.member(actor))
        # The words themselves stay out of the log, where a takedown could not reach them.
        changed = [
            n for n in ("text", "speaker", "claim_date") if getattr(was, n) != getattr(claim, n)
        ]
        audit.record(actor, "claim.reworded", claim, changed=changed)
        recheck(actor=actor, claim=claim)


@transaction.atomic
def split(*, actor: Actor, claim: Claim, parts: Sequence[str]) -> list[Claim]:
    """Each part becomes a claim of its own, and the whole leaves the queue."""
    ticket = tickets.locked(claim)
    _require_changeable(actor, ticket)
    wordings = list(dict.fromkeys(filter(None, map(one_line, parts))))
    if not 2 <= len(wordings) <= MAX_PARTS:
        raise InvalidInputError(f"Give from 2 to {MAX_PARTS} different parts, one a line.")
    origin = claim.appearances.select_related("submission").earliest("id")
    made = [_add_part(actor, ticket, origin, Sent(claim=w).cleaned().claim) for w in wordings]
    triage.decline(actor=actor, claim=claim, reason=Ticket.DeclineReason.SPLIT)
    return made


def _require_changeable(actor: Actor, ticket: Ticket) -> None:
    tickets.require_workable(actor, ticket)
    if ticket.was_published:
        raise ConflictError("A published claim keeps its wording. Check the new wording afresh.")


def _read_again(claim: Claim, reworded: Claim) -> list[Exhibit]:
    """No search will find what checkers added, so it is read against the new wording here."""
    kept = [e for e in exhibits_of(claim) if e.way != Exhibit.Way.FOUND or e.stance]
    for exhibit in kept:
        passage = exhibit.passage
        span = Span(passage.start, passage.end)
        exhibit.reading = measure(statement_for(reworded), passage.snapshot, span)[0][1]
    return kept


def _add_part(actor: Actor, whole: Ticket, origin: Appearance, text: str) -> Claim:
    sender = origin.submission.sender
    part = find_or_add_claim(
        actor=sender, text=text, claim_date=whole.claim.claim_date, speaker=whole.claim.speaker
    )
    if part == whole.claim:
        raise InvalidInputError("A part cannot be the whole claim.")
    is_new = not part.appearances.exists()
    origin.submission.appearances.get_or_create(
        claim=part, defaults={"start": origin.start, "end": origin.end, "repeats": origin.repeats}
    )
    enter_queue(claim=part, sender=sender)
    if is_new:
        ticket = tickets.locked(part)
        for name in ("assignee", "due_on", "harm", "reach", "entered_at", "is_blind"):
            setattr(ticket, name, getattr(whole, name))
        ticket.split_from = whole.claim
        ticket.recused.set(whole.recused.all())
        tickets.store(ticket)
        recheck(actor=actor, claim=part)
    audit.record(actor, "claim.split", part, out_of=whole.claim.public_id)
    return part
