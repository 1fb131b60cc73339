"""Who takes a claim, how soon, and whether at all."""

from datetime import date

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import Actor, Role, User
from claims.editorial import tickets
from claims.editorial.merging import root_of
from claims.editorial.models import Note, Revision, Ticket
from claims.models import Claim
from verifact.errors import ConflictError, InvalidInputError, NotAllowedError

Stage = Ticket.Stage


@transaction.atomic
def raise_claim(*, actor: Actor, claim: Claim, reason: str, reopen: bool = True) -> Ticket:
    """Move a claim up the queue. With `reopen`, one that has left the queue comes back."""
    ticket = tickets.locked(root_of(Claim.objects.get(pk=claim.pk)))
    if not ticket.is_open and not reopen:
        return ticket
    reason = tickets.clean_text(reason, "reason")
    ticket.times_raised += 1
    # A vote must not cover up the appeal or the changed source that brought a claim back.
    if reopen or not ticket.raised_for:
        ticket.raised_for = reason
    if ticket.is_open:
        tickets.store(ticket)
    else:
        ticket.entered_at, ticket.due_on = timezone.now(), None
        tickets.resume(ticket)
    audit.record(actor, "claim.raised", ticket.claim, reason=reason)
    return ticket


@transaction.atomic
def assign(*, actor: Actor, claim: Claim, user: User | None, due_on: date | None = None) -> None:
    """Editors give work to anyone. A checker takes what is free, and hands back their own."""
    if not actor.is_desk:
        raise NotAllowedError("Only the desk assigns claims.")
    ticket = tickets.locked(claim)
    if user != ticket.assignee:
        if actor.user and not actor.user.is_editor and {user, ticket.assignee} - {None, actor.user}:
            raise NotAllowedError("Only an editor can give a claim to, or take it from, another.")
        if user and not user.is_active:
            raise InvalidInputError(f"{user} no longer has an active account.")
        if user and ticket.recused.filter(pk=user.pk).exists():
            raise ConflictError(f"{user} is recused from this claim.")
        ticket.assignee = user
        tickets.store(ticket)
        audit.record(actor, "claim.assigned", claim, to=user.username if user else "nobody")
    if due_on:
        _set(actor, ticket, due_on=due_on)


@transaction.atomic
def set_due_date(*, actor: Actor, claim: Claim, due_on: date | None) -> None:
    tickets.member(actor)
    _set(actor, tickets.locked(claim), due_on=due_on)


@transaction.atomic
def weigh(*, actor: Actor, claim: Claim, harm: int | None = None, reach: int | None = None) -> None:
    tickets.member(actor)
    levels = {name: v for name, v in (("harm", harm), ("reach", reach)) if v is not None}
    if not set(levels.values()) <= set(Ticket.Level.values):
        raise InvalidInputError("Harm and reach go from -1 (low) to 2 (very high).")
    _set(actor, tickets.locked(claim), **levels)


@transaction.atomic
def decline(*, actor: Actor, claim: Claim, reason: str, note: str = "") -> None:
    ticket = tickets.locked_for_work(actor, claim)
    if reason not in Ticket.DeclineReason.values:
        raise InvalidInputError("Choose a reason for declining.", field="reason")
    note = tickets.clean_text(note, "explanation", required=reason == Ticket.DeclineReason.OTHER)
    if ticket.was_published:
        raise ConflictError("A published check cannot be declined. It can be retracted.")
    if ticket.stage == Stage.APPROVED:
        tickets.member(actor, Role.EDITOR)
    tickets.cancel_sign_off(actor, ticket, "The claim was declined.")
    ticket.decline_reason = reason
    tickets.move(ticket, Stage.DECLINED)
    audit.record(actor, "claim.declined", claim, reason=note, why=reason)


@transaction.atomic
def reopen(*, actor: Actor, claim: Claim) -> None:
    tickets.member(actor)
    ticket = tickets.locked(claim)
    if ticket.stage != Stage.DECLINED:
        raise ConflictError("Only a declined claim can be reopened.")
    tickets.resume(ticket)
    audit.record(actor, "claim.reopened", claim)


@transaction.atomic
def dismiss(*, actor: Actor, claim: Claim, reason: str) -> None:
    """A published check that came back needs no change."""
    tickets.member(actor, Role.EDITOR)
    ticket = tickets.locked_for_work(actor, claim)
    reason = tickets.clean_text(reason, "reason")
    if not ticket.was_published:
        raise ConflictError("This claim was never published. Decline it instead.")
    tickets.cancel_sign_off(actor, ticket, "The published check stands.")
    tickets.move(ticket, Stage.CLOSED)
    audit.record(actor, "claim.dismissed", claim, reason=reason)


@transaction.atomic
def recuse(*, actor: Actor, claim: Claim, reason: str) -> None:
    """Step away for good: no writing, approving or assignment, and no approval left standing."""
    user, ticket = tickets.member(actor), tickets.locked(claim)
    reason = tickets.clean_text(reason, "reason")
    ticket.recused.add(user)
    if ticket.assignee == user:
        ticket.assignee = None
        tickets.store(ticket)
    if claim.revisions.filter(state=Revision.State.APPROVED, approved_by=user).exists():
        tickets.cancel_sign_off(actor, ticket, "Its approver stepped away.")
    audit.record(actor, "claim.recused", claim, reason=reason)


@transaction.atomic
def add_note(*, actor: Actor, claim: Claim, text: str, kind: str = Note.Kind.NOTE) -> Note:
    """A private note, or an attempt to reach the claimant."""
    user = tickets.member(actor)
    if kind not in (Note.Kind.NOTE, *Note.CONTACTS):
        raise InvalidInputError("Choose what kind of note this is.", field="kind")
    note = claim.notes.create(author=user, kind=kind, text=tickets.clean_text(text, "note"))
    audit.record(actor, "note.added" if kind == Note.Kind.NOTE else "claimant.contacted", claim)
    return note


def people_involved(claim: Claim) -> set[User]:
    ids = {pk for pair in claim.revisions.values_list("author", "approved_by") for pk in pair}
    ids.update(claim.verdicts.values_list("created_by", flat=True))
    ids.update(claim.exhibits.values_list("changed_by", flat=True))
    ids.update(Ticket.objects.filter(claim=claim).values_list("recused", flat=True))
    return set(User.objects.filter(pk__in=[pk for pk in ids if pk]))


def _set(actor: Actor, ticket: Ticket, **values: object) -> None:
    changes = {name: value for name, value in values.items() if getattr(ticket, name) != value}
    if changes:
        for name, value in changes.items():
            setattr(ticket, name, value)
        tickets.store(ticket)
        audit.record(actor, "claim.triaged", ticket.claim, reason="", **changes)
