"""Keep fact checks and their entries in the search index in step. Nothing here needs a model."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Actor, Visibility
from evidence.factchecks.models import FactCheck
from evidence.factchecks.types import Review
from evidence.index import service as index
from evidence.index.types import Item

PUBLIC_COLLECTION = "factchecks"
_DESK_COLLECTION = "factchecks:desk"


def collections_for(actor: Actor) -> list[str]:
    if actor.partner:
        return [PUBLIC_COLLECTION, _partner_collection(actor.partner.pk)]
    return [PUBLIC_COLLECTION, _DESK_COLLECTION] if actor.is_desk else [PUBLIC_COLLECTION]


def searched_text(review: Review) -> str:
    """A headline often has the names and words that the claim leaves out."""
    return f"{review.claim} {review.title}".strip()


def add_to_index(checks: Iterable[FactCheck]) -> None:
    for collection, members in _by_collection(checks).items():
        items = (Item(c.public_id, searched_text(c.review), c.language) for c in members)
        index.add(collection, items)


@transaction.atomic
def remove_checks(checks: QuerySet[FactCheck]) -> None:
    audiences = checks.only("public_id", "visibility", "owner_partner")
    for collection, members in _by_collection(audiences).items():
        index.remove(collection, [check.public_id for check in members])
    checks.delete()


def _by_collection(checks: Iterable[FactCheck]) -> dict[str, list[FactCheck]]:
    grouped = defaultdict(list)
    for check in checks:
        is_public = check.visibility == Visibility.PUBLIC
        grouped[PUBLIC_COLLECTION if is_public else _DESK_COLLECTION].append(check)
        if check.owner_partner_id and not is_public:
            grouped[_partner_collection(check.owner_partner_id)].append(check)
    return grouped


def _partner_collection(partner_id: int) -> str:
    return f"factchecks:partner:{partner_id}"
