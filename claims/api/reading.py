"""What a partner may read, and filters on it. Every view starts from these querysets."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from accounts.models import Partner
from claims.models import Check, CheckEntry, Claim, Verdict
from claims.publishing.models import Feedback
from claims.publishing.public import published_claims
from verifact.nlp.text import one_line

_CHECK_LOOKUPS = {
    "status": "status",
    "kind": "submission__kind",
    "batch_id": "batch",
    "external_id": "submission__external_id",
    "created_after": "created_at__gt",
    "created_before": "created_at__lt",
}


def checks_of(partner: Partner) -> QuerySet[Check]:
    """By owner, not by visibility: publishing a claim must not show who sent it."""
    entries = CheckEntry.objects.select_related("claim__merged_into", "appearance", "verdict")
    checks = Check.objects.filter(owner_partner=partner).select_related("submission")
    return checks.prefetch_related(Prefetch("entries", entries))


def verdicts_of(partner: Partner) -> QuerySet[Verdict]:
    """What a checker recomputes is the desk's working, and may cite its private evidence."""
    verdicts = Verdict.objects.filter(run__owner_partner=partner, derived_from=None)
    return verdicts.select_related("run", "claim")


def claims_for(partner: Partner) -> QuerySet[Claim]:
    claims = Claim.objects.filter(Q(owner_partner=partner) | Q(pk__in=published_claims()))
    return claims.select_related("merged_into")


def feedback_of(partner: Partner) -> QuerySet[Feedback]:
    return Feedback.objects.filter(partner=partner).select_related("claim")


def check_filter(asked: Mapping[str, Any]) -> Q:
    where = Q(**{path: asked[name] for name, path in _CHECK_LOOKUPS.items() if asked.get(name)})
    entries = CheckEntry.objects.filter(run=OuterRef("pk"))
    if "label" in asked:
        where &= Q(Exists(entries.filter(verdict__label=asked["label"])))
    return where & _each_word(
        asked,
        lambda word: (
            Q(submission__text__iregex=word)
            | Q(submission__url__iregex=word)
            | Q(Exists(entries.filter(claim__text__iregex=word)))
        ),
    )


def claim_filter(asked: Mapping[str, Any], partner: Partner) -> Q:
    is_own = Q(owner_partner=partner)
    where = _each_word(
        asked,
        lambda word: (
            is_own & (Q(text__iregex=word) | Q(speaker__iregex=word))
            | Q(publication__current__claim__iregex=word)
            | Q(publication__current__claimant__iregex=word)
        ),
    )
    if "is_yours" in asked:
        where &= is_own if asked["is_yours"] else ~is_own
    if "editorial_status" in asked:
        where &= _standing_at(asked["editorial_status"])
    return where


def _standing_at(status: str) -> Q:
    """Claims with this status, and all that were merged into them, however indirectly."""
    where = Q(editorial_status=status, merged_into=None)
    generation = Claim.objects.filter(where)
    while (generation := Claim.objects.filter(merged_into__in=generation)).exists():
        where |= Q(pk__in=generation)
    return where


def _each_word(asked: Mapping[str, Any], holds: Callable[[str], Q]) -> Q:
    # A pattern, because SQLite's LIKE folds the case of ASCII letters only.
    return Q(*(holds(re.escape(word)) for word in one_line(asked.get("q", "")).split()))
