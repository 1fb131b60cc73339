"""What every editorial service does to a ticket."""

from accounts import audit
from accounts.models import Actor, Role, User
from claims.editorial.models import Revision, Ticket
from claims.models import Claim, EditorialStatus
from verifact.errors import ConflictError, InvalidInputError, NotAllowedError, TooLargeError
from verifact.nlp.text import normalise

MAX_REASON_CHARACTERS = 5_000

Stage = Ticket.Stage

_STATUS_OF_STAGE = {
    Stage.NEW: EditorialStatus.UNREVIEWED,
    Stage.IN_PROGRESS: EditorialStatus.IN_PROGRESS,
    Stage.RETURNED: EditorialStatus.IN_PROGRESS,
    Stage.AWAITING_APPROVAL: EditorialStatus.AWAITING_APPROVAL,
    Stage.APPROVED: EditorialStatus.APPROVED,
    Stage.DECLINED: EditorialStatus.DECLINED,
    Stage.MERGED: EditorialStatus.UNREVIEWED,
}


def member(actor: Actor, role: Role = Role.CHECKER) -> User:
    if actor.user is None or not actor.user.has_role(role):
        raise NotAllowedError(f"This needs the {role} role.")
    return actor.user


def locked(claim: Claim) -> Ticket:
    """The ticket, held until the transaction ends, with a fresh copy of its claim."""
    return Ticket.objects.select_for_update().get(claim=claim)


def locked_for_work(actor: Actor, claim: Claim) -> Ticket:
    ticket = locked(claim)
    require_workable(actor, ticket)
    return ticket


def require_unrecused(actor: Actor, ticket: Ticket) -> None:
    if ticket.recused.filter(pk=member(actor).pk).exists():
        raise NotAllowedError("You have recused yourself from this claim.")


def require_workable(actor: Actor, ticket: Ticket) -> None:
    require_unrecused(actor, ticket)
    if ticket.stage == Stage.MERGED:
        raise ConflictError("This claim was merged into another. Work on that, or undo the merge.")
    if ticket.stage == Stage.DECLINED:
        raise ConflictError("This claim was declined. Reopen it first.")


def store(ticket: Ticket) -> None:
    ticket.ranked_at = ticket.entered_at - ticket.head_start
    ticket.save()


def move(ticket: Ticket, stage: Ticket.Stage) -> None:
    """A published claim stays published to the outside while the desk works on it again."""
    ticket.stage, ticket.is_open = stage, stage not in Ticket.FINISHED
    if not ticket.is_open:
        ticket.times_raised, ticket.raised_for = 0, ""
    if stage != Stage.DECLINED:
        ticket.decline_reason = ""
    store(ticket)
    if not ticket.was_published:
        set_status(ticket.claim, _STATUS_OF_STAGE[stage])


def set_status(claim: Claim, status: EditorialStatus) -> None:
    claim.editorial_status = status
    claim.save(update_fields=["editorial_status"])


def resume(ticket: Ticket) -> None:
    """Back into the queue, at the stage that its work had reached."""
    move(ticket, Stage.IN_PROGRESS if ticket.claim.revisions.exists() else Stage.NEW)


def begin_work(ticket: Ticket, user: User) -> None:
    """Whoever first works on a claim that nobody owns takes it."""
    ticket.assignee = ticket.assignee or user
    is_idle = ticket.stage in {Stage.NEW, Stage.CLOSED}
    move(ticket, Stage.IN_PROGRESS if is_idle else Stage(ticket.stage))


def cancel_sign_off(actor: Actor, ticket: Ticket, why: str) -> None:
    """What was approved, or put up for approval, no longer stands."""
    for revision in ticket.claim.revisions.filter(state__in=Revision.IN_SIGN_OFF):
        was_approved = revision.state == Revision.State.APPROVED
        revision.state = Revision.State.SUPERSEDED
        revision.save(update_fields=["state"])
        action = "approval.cancelled" if was_approved else "revision.withdrawn"
        audit.record(actor, action, ticket.claim, reason=why, revision=revision.number)
        move(ticket, Stage.IN_PROGRESS)


def clean_text(
    text: str, name: str, *, required: bool = True, most: int = MAX_REASON_CHARACTERS
) -> str:
    text = normalise(text).strip()
    if len(text) > most:
        raise TooLargeError(f"The {name} has {len(text):,} characters. The limit is {most:,}.")
    if required and not text:
        raise InvalidInputError(f"The {name} is missing.")
    return text
