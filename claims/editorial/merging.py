"""Claims that must be true or false together. Nothing moves, so a merge can always be undone."""

from django.db import transaction

from accounts import audit
from accounts.models import Actor
from claims.editorial import tickets
from claims.editorial.models import Ticket
from claims.models import Appearance, Claim
from verifact.errors import ConflictError, InvalidInputError


def root_of(claim: Claim) -> Claim:
    while claim.merged_into:
        claim = claim.merged_into
    return claim


def family_of(claim: Claim) -> list[Claim]:
    """The claim, then all that were merged into it, however indirectly."""
    family, generation = [claim], [claim]
    while generation := list(Claim.objects.filter(merged_into__in=generation).order_by("id")):
        family += generation
    return family


def count_requests(ticket: Ticket) -> None:
    ticket.requests = Appearance.objects.filter(claim__in=family_of(ticket.claim)).count()
    tickets.store(ticket)


@transaction.atomic
def merge(*, actor: Actor, claim: Claim, into: Claim) -> None:
    if claim.pk == into.pk:
        raise InvalidInputError("A claim cannot be merged into itself.")
    # In one order, so that two opposite merges queue and cannot deadlock or make a loop.
    held = {each.pk: tickets.locked(each) for each in sorted([claim, into], key=lambda c: c.pk)}
    ticket, target = held[claim.pk], held[into.pk]
    tickets.require_workable(actor, ticket)
    tickets.require_unrecused(actor, target)
    if target.stage == Ticket.Stage.MERGED:
        raise ConflictError("The other claim was itself merged. Merge into the one that stays.")
    if ticket.was_published or ticket.stage == Ticket.Stage.APPROVED:
        raise ConflictError("An approved or published claim stays. Merge the other one into it.")
    tickets.cancel_sign_off(actor, ticket, "The claim was merged.")
    ticket.claim.merged_into = into
    ticket.claim.save(update_fields=["merged_into"])
    tickets.move(ticket, Ticket.Stage.MERGED)
    count_requests(target)
    audit.record(actor, "claim.merged", claim, into=into.public_id)
    audit.record(actor, "duplicate.added", into, claim=claim.public_id)


@transaction.atomic
def unmerge(*, actor: Actor, claim: Claim) -> None:
    ticket = tickets.locked(claim)
    tickets.require_unrecused(actor, ticket)
    former = ticket.claim.merged_into
    if former is None:
        raise ConflictError("This claim is not merged into another.")
    ticket.claim.merged_into = None
    ticket.claim.save(update_fields=["merged_into"])
    tickets.resume(ticket)
    count_requests(ticket)
    count_requests(tickets.locked(root_of(former)))
    audit.record(actor, "claim.unmerged", claim, out_of=former.public_id)
    audit.record(actor, "duplicate.removed", former, claim=claim.public_id)
