"""What anyone may know of published checks."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Actor
from claims.editorial.blind import hidden_claims
from claims.editorial.merging import root_of
from claims.models import REDACTED, Check, Claim, Verdict
from claims.publishing.models import Edition, Publication
from verifact.nlp.text import one_line

MAX_SEARCH_WORDS = 10


def published_claims() -> QuerySet[Claim]:
    """Those with a public page, retracted ones too."""
    return Claim.objects.filter(publication__isnull=False, publication__redacted_at=None)


def readable() -> QuerySet[Publication]:
    """The newest first."""
    return Publication.objects.filter(redacted_at=None).select_related("current").order_by("-id")


def standing() -> QuerySet[Publication]:
    """Those whose rating the desk still stands behind."""
    return readable().exclude(current__kind=Edition.Kind.RETRACTION)


def search(words: str) -> QuerySet[Publication]:
    found = readable()
    for word in one_line(words).split()[:MAX_SEARCH_WORDS]:
        fields = ("claim", "claimant", "headline", "body")
        # SQLite folds the case of ASCII letters only.
        spellings = {word, word.lower(), word.capitalize()}
        places = [
            (f"current__{name}__icontains", each[:100]) for name in fields for each in spellings
        ]
        found = found.filter(Q(*places, _connector=Q.OR))
    return found


def publication_on(claim: Claim) -> Publication | None:
    """The claim's own, or that of the claim which it was merged into."""
    return readable().filter(claim=root_of(claim)).first()


def public_rating(claim: Claim) -> dict[str, Any] | None:
    publication = readable().filter(claim=claim).first()
    return rating_of(publication) if publication else None


def rating_of(publication: Publication) -> dict[str, Any]:
    edition = publication.edition
    return {
        "claim": edition.claim,
        "rating": edition.rating,
        "label": edition.label,
        "headline": edition.headline,
        "revision": edition.revision.number,
        "url": publication.url,
        "published_at": publication.created_at.isoformat(),
        "updated_at": edition.created_at.isoformat(),
        "is_retracted": edition.is_retraction,
        "correction_note": edition.note,
        "citations": [
            {name: citation[name] for name in ("number", "quote", "url", "title")}
            for citation in edition.citations
        ],
    }


def claim_review_of(publication: Publication, *, desk_name: str, desk_url: str) -> dict[str, Any]:
    edition = publication.edition
    claim: dict[str, Any] = {"@type": "Claim"}
    if edition.claimant:
        claim["author"] = {"@type": "Person", "name": edition.claimant}
    if edition.claim_date:
        claim["datePublished"] = edition.claim_date.isoformat()
    if edition.claim_url:
        claim["appearance"] = [{"@type": "CreativeWork", "url": edition.claim_url}]
    return {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "url": publication.url,
        "name": edition.headline,
        "claimReviewed": edition.claim,
        "inLanguage": edition.language,
        "datePublished": publication.created_at.date().isoformat(),
        "dateModified": edition.created_at.date().isoformat(),
        "author": {"@type": "Organization", "name": desk_name, "url": desk_url},
        "reviewRating": {"@type": "Rating", "alternateName": edition.rating},
        "itemReviewed": claim,
    }


def verdicts_by_link(actor: Actor) -> QuerySet[Verdict]:
    """The automatic verdicts that this actor may open, given an id."""
    verdicts = Verdict.objects.filter(run__in=Check.objects.reachable_by_link(actor))
    if actor.is_desk:
        return verdicts.exclude(claim__in=hidden_claims())
    return verdicts.filter(derived_from=None).exclude(claim__text=REDACTED)
