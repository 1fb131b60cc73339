"""On a sample of claims the desk decides first, which measures how often the machine is right."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from accounts import audit
from accounts.models import Actor
from claims.editorial import tickets
from claims.editorial.models import BlindDecision, Rating
from claims.models import Check, Claim
from verifact.errors import ConflictError


def hidden_claims() -> QuerySet[Claim]:
    """The claims whose suggestions no member of the desk may see yet."""
    return Claim.objects.filter(ticket__is_blind=True)


def hidden_in(checks: Collection[Check], actor: Actor) -> Claim | None:
    """A claim of these checks whose suggestion the actor may not see. Its sender always may."""
    return hidden_claims().filter(entries__run__in=checks).first() if actor.user else None


@transaction.atomic
def decide_blind(*, actor: Actor, claim: Claim, rating: Rating) -> BlindDecision:
    """Record a person's own conclusion, which reveals the suggestion."""
    ticket = tickets.locked_for_work(actor, claim)
    if not ticket.is_blind or ticket.machine_verdict is None:
        raise ConflictError("This claim has no hidden suggestion.")
    decision = BlindDecision.objects.create(
        claim=claim,
        user=tickets.member(actor),
        verdict=ticket.machine_verdict,
        rating=rating,
        label=rating.label,
    )
    ticket.is_blind = False
    tickets.begin_work(ticket, decision.user)
    audit.record(actor, "blind.decided", claim, rating=rating.name)
    return decision
