"""The desk's own ratings, kept beside imported checks so that one search finds both."""

from dataclasses import asdict
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Subquery

from accounts.models import Visibility
from claims.editorial.models import Rating, Revision
from claims.models import Claim, EditorialStatus
from evidence.factchecks.models import FactCheck, rating_table
from evidence.factchecks.store import add_to_index, remove_checks
from evidence.factchecks.types import Meaning, Review
from sources.models import Tier
from sources.types import DEFAULT_WEIGHT, Credibility, Flag
from verifact.nlp.text import digest, one_line

DESK_NAME = "This desk"


@transaction.atomic
def register_desk_check(
    *,
    claim: Claim,
    text: str,
    rating: Rating,
    headline: str,
    url: str,
    published: date,
    publisher: str = "",
) -> None:
    """Make a published rating known to everyone, in place of any earlier one of the claim."""
    retract_desk_check(claim=claim)
    review = _review(claim, text, rating, headline, url=url, published=published)
    _add(_published_identity(claim), review, rating, publisher, visibility=Visibility.PUBLIC)


def retract_desk_check(*, claim: Claim) -> None:
    remove_checks(FactCheck.objects.filter(identity=_published_identity(claim)))


def catch_up_with_approvals() -> None:
    """Mirror the ratings that are approved but not published.

    Many things end an approval: an edit, a merge, a decline, publication. Reading the revisions
    before each search means that none of them can leave a stale rating behind.
    """
    newest = Revision.objects.filter(claim=OuterRef("claim")).order_by("-number")
    approved = Revision.objects.filter(
        claim__editorial_status=EditorialStatus.APPROVED,
        claim__merged_into=None,
        state=Revision.State.APPROVED,
        rating__isnull=False,
        pk=Subquery(newest.values("pk")[:1]),
    )
    parts = ("public_id", "claim__text", "claim__visibility", "rating__name", "rating__label")
    wanted = {digest(*row[1:]): row[0] for row in approved.values_list("pk", *parts)}
    mirrored = FactCheck.objects.filter(is_own=True).exclude(visibility=Visibility.PUBLIC)
    known = set(mirrored.values_list("identity", flat=True))
    if stale := known - wanted.keys():
        remove_checks(mirrored.filter(identity__in=stale))
    for identity in wanted.keys() - known:
        _add_approved(identity, Revision.objects.get(pk=wanted[identity]))


def desk_credibility(name: str) -> Credibility:
    """The desk trusts its own editors as far as it trusts anyone."""
    weight = max(Tier.objects.values_list("weight", flat=True), default=DEFAULT_WEIGHT)
    return Credibility(
        publisher=name,
        tier="The desk's own rating",
        weight=weight,
        owner_group=name,
        flags=frozenset({Flag.FACT_CHECKER}),
    )


def _add_approved(identity: str, revision: Revision) -> None:
    claim, rating = revision.claim, revision.rating
    assert rating is not None
    day = (revision.approved_at or revision.created_at).date()
    is_private = claim.visibility == Visibility.PRIVATE
    _add(
        identity,
        _review(claim, claim.text, rating, revision.headline, published=day),
        rating,
        visibility=Visibility.PRIVATE if is_private else Visibility.DESK,
        owner_user_id=claim.owner_user_id,
        owner_partner_id=claim.owner_partner_id,
    )


def _review(claim: Claim, text: str, rating: Rating, headline: str, **rest: Any) -> Review:
    return Review(
        claim=one_line(text),
        rating=one_line(rating.name),
        title=one_line(headline),
        claimant=claim.speaker,
        claim_date=claim.claim_date,
        language=claim.language,
        external_id=claim.public_id,
        **rest,
    )


@transaction.atomic
def _add(identity: str, review: Review, rating: Rating, publisher: str = "", **access: Any) -> None:
    details = {**asdict(review), "publisher": publisher or DESK_NAME, **access}
    check, is_new = FactCheck.objects.get_or_create(
        identity=identity, defaults={"is_own": True, "own_meaning": _meaning(rating), **details}
    )
    if is_new:
        add_to_index([check])


def _meaning(rating: Rating) -> Meaning:
    """The rating's label decides. Its name may add that it is "mostly" so."""
    named = rating_table().meaning_of(rating.name)
    if named.label == rating.label:
        return named
    plain = (Meaning.TRUE, Meaning.FALSE, Meaning.PARTLY_TRUE, Meaning.UNPROVEN)
    return next(meaning for meaning in plain if meaning.label == rating.label)


def _published_identity(claim: Claim) -> str:
    return digest("published", claim.public_id)
