"""Find claims by their words. No model is loaded."""

from dataclasses import dataclass

from accounts.models import Actor
from claims.editorial.models import Ticket
from claims.models import Claim
from evidence.index import service as index
from evidence.index.types import Item
from verifact.nlp.differences import Difference, find_differences
from verifact.nlp.keywords import stems

COLLECTION = "claims:desk"
MAX_MATCHES = 200
MAX_DUPLICATES = 5
DUPLICATE_CANDIDATES = 25
LEAST_SHARE_OF_BEST_SCORE = 0.6
LEAST_LIKENESS = 0.55


@dataclass(frozen=True)
class Duplicate:
    ticket: Ticket
    likeness: float
    differences: list[Difference]


def index_claim(claim: Claim) -> None:
    index.add(COLLECTION, [indexed(claim)])


def indexed(claim: Claim) -> Item:
    return Item(str(claim.pk), f"{claim.text}\n{claim.speaker}", claim.language)


def matching_claims(query: str, *, language: str = "en", limit: int = MAX_MATCHES) -> list[int]:
    """Their ids, the best first."""
    hits = index.search([COLLECTION], query, language=language, limit=limit, by_meaning=False)
    least = LEAST_SHARE_OF_BEST_SCORE * hits[0].keyword_score if hits else 0
    return [int(hit.key) for hit in hits if hit.keyword_score >= least]


def likely_duplicates(*, actor: Actor, claim: Claim) -> list[Duplicate]:
    hits = index.search(
        [COLLECTION],
        claim.text,
        language=claim.language,
        limit=DUPLICATE_CANDIDATES,
        by_meaning=False,
    )
    others = (
        Ticket.objects.visible_to(actor)
        .filter(claim__in=[int(hit.key) for hit in hits])
        .exclude(claim=claim)
        .exclude(stage=Ticket.Stage.MERGED)
        .select_related("claim")
    )
    scored = [(_likeness(claim, other.claim), other) for other in others]
    scored.sort(key=lambda pair: (-pair[0], pair[1].pk))
    return [
        Duplicate(other, likeness, _differences(claim, other.claim))
        for likeness, other in scored[:MAX_DUPLICATES]
        if likeness >= LEAST_LIKENESS
    ]


def _likeness(first: Claim, second: Claim) -> float:
    one, other = stems(first.text, first.language), stems(second.text, second.language)
    return 2 * len(one & other) / max(len(one) + len(other), 1)


def _differences(first: Claim, second: Claim) -> list[Difference]:
    return find_differences(
        first.text,
        second.text,
        first.language,
        first_date=first.claim_date,
        second_date=second.claim_date,
    )
