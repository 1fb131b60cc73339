"""A second editor approves one exact revision."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import Actor, Role
from claims.editorial import tickets
from claims.editorial.models import DeskRules, Note, Revision, Ticket
from claims.editorial.standards import faults_of, queries_on
from claims.editorial.writing import latest_revision
from claims.models import Claim, EditorialStatus
from verifact.errors import ConflictError, InvalidInputError, NotAllowedError

State, Stage = Revision.State, Ticket.Stage


@transaction.atomic
def submit_for_approval(*, actor: Actor, claim: Claim, number: int) -> Revision:
    ticket = tickets.locked_for_work(actor, claim)
    revision = _current(ticket, number)
    if revision.state in Revision.IN_SIGN_OFF:
        return revision
    if revision.state == State.PUBLISHED:
        raise ConflictError("This revision is already published. Change something first.")
    if ticket.is_hidden:
        raise ConflictError("This claim is in the blind sample. Record your own verdict first.")
    # An override is of the suggestion as it stands when the work is handed in.
    revision.verdict, revision.state = ticket.suggestion, State.SUBMITTED
    revision.approved_by = revision.approved_at = None
    _require_no_faults(revision)
    revision.save()
    ticket.is_blind = False
    tickets.move(ticket, Stage.AWAITING_APPROVAL)
    audit.record(actor, "revision.submitted", claim, revision=number, **_decision(revision))
    if revision.is_override:
        audit.record(actor, "suggestion.overridden", claim, reason=revision.override_reason)
    return revision


@transaction.atomic
def approve(*, actor: Actor, claim: Claim, number: int, accepted: Collection[str] = ()) -> Revision:
    """`accepted` holds the key of each query that the editor answers for."""
    user, ticket = tickets.member(actor, Role.EDITOR), tickets.locked_for_work(actor, claim)
    revision = _current(ticket, number)
    if revision.state != State.SUBMITTED:
        raise ConflictError(f"Revision {number} is not awaiting approval.")
    if revision.author == user and DeskRules.current().needs_second_editor:
        raise NotAllowedError("You wrote this revision, so another editor must approve it.")
    _require_no_faults(revision)
    queries = queries_on(revision)
    if unanswered := [query.text for query in queries if query.key not in accepted]:
        raise InvalidInputError(f"Accept each query, or return the draft. {' '.join(unanswered)}")
    revision.state, revision.approved_by = State.APPROVED, user
    revision.approved_at = timezone.now()
    revision.save()
    tickets.move(ticket, Stage.APPROVED)
    audit.record(
        actor,
        "revision.approved",
        claim,
        reason=" ".join(f"Accepted: {query.text}" for query in queries),
        revision=number,
        **_decision(revision),
    )
    return revision


@transaction.atomic
def return_draft(*, actor: Actor, claim: Claim, number: int, note: str) -> None:
    """Back to its author's queue."""
    user, ticket = tickets.member(actor, Role.EDITOR), tickets.locked_for_work(actor, claim)
    revision = _current(ticket, number)
    if revision.state not in Revision.IN_SIGN_OFF:
        raise ConflictError(f"Revision {number} is not awaiting approval.")
    note = tickets.clean_text(note, "note to the author")
    claim.notes.create(author=user, kind=Note.Kind.RETURNED, text=note)
    revision.state = State.RETURNED
    revision.save(update_fields=["state"])
    author = revision.author
    is_available = author.is_active and not ticket.recused.filter(pk=author.pk).exists()
    ticket.assignee = author if is_available else None
    tickets.move(ticket, Stage.RETURNED)
    audit.record(actor, "revision.returned", claim, revision=number)


def approved_revision(claim: Claim) -> Revision | None:
    """The one revision that may be published now."""
    latest = latest_revision(claim)
    return latest if latest and latest.state == State.APPROVED else None


@transaction.atomic
def mark_published(*, actor: Actor, revision: Revision) -> None:
    tickets.member(actor, Role.EDITOR)
    ticket = tickets.locked_for_work(actor, revision.claim)
    if approved_revision(ticket.claim) != revision:
        raise ConflictError(f"{revision} is not approved, or has been edited since.")
    revision.state = State.PUBLISHED
    revision.save(update_fields=["state"])
    _close(ticket, EditorialStatus.PUBLISHED)


@transaction.atomic
def mark_retracted(*, actor: Actor, claim: Claim) -> None:
    tickets.member(actor, Role.EDITOR)
    ticket = tickets.locked(claim)
    tickets.cancel_sign_off(actor, ticket, "The check was retracted.")
    _close(ticket, EditorialStatus.RETRACTED)


def _close(ticket: Ticket, status: EditorialStatus) -> None:
    tickets.set_status(ticket.claim, status)
    tickets.move(ticket, Stage.CLOSED)


def _current(ticket: Ticket, number: int) -> Revision:
    latest = latest_revision(ticket.claim)
    if latest is None:
        raise ConflictError("Nothing has been written yet.")
    if latest.number != number:
        raise ConflictError(f"{latest.author} has since saved revision {latest.number}. Read that.")
    return latest


def _require_no_faults(revision: Revision) -> None:
    if faults := faults_of(revision):
        raise InvalidInputError(" ".join(faults))


def _decision(revision: Revision) -> dict[str, Any]:
    verdict = revision.verdict
    return {
        "rating": str(revision.rating),
        "suggested": verdict.label if verdict else None,
        "models": verdict.model_versions if verdict else {},
    }
