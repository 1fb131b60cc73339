"""How claims enter the queue."""

import secrets

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import Actor
from claims.editorial import tickets
from claims.editorial.merging import count_requests, root_of
from claims.editorial.models import DeskRules, Ticket
from claims.editorial.search import index_claim
from claims.models import Claim


@transaction.atomic
def enter_queue(*, claim: Claim, sender: Actor) -> None:
    """Call it for each appearance of a claim. A repeat raises the claim's priority."""
    kind = _kind_of(sender)
    _, is_new = Ticket.objects.get_or_create(
        claim=claim,
        defaults={"sender": kind, "ranked_at": timezone.now, "is_blind": lambda: _is_sampled(kind)},
    )
    ticket = tickets.locked(claim)
    if is_new:
        index_claim(claim)
    if ticket.is_blind and sender.user:
        # Whoever sends a claim is shown its result, so the desk can no longer judge it blind.
        ticket.is_blind = False
        tickets.store(ticket)
        audit.record(sender, "blind.dropped", claim, reason="A member of the desk sent it too.")
    count_requests(tickets.locked(root_of(claim)) if claim.merged_into_id else ticket)


def _kind_of(sender: Actor) -> Ticket.Sender:
    if sender.partner:
        return Ticket.Sender.PARTNER
    return Ticket.Sender.STAFF if sender.is_desk else Ticket.Sender.READER


def _is_sampled(sender: Ticket.Sender) -> bool:
    if sender == Ticket.Sender.STAFF:
        return False
    return secrets.randbelow(100) < DeskRules.current().blind_percent
