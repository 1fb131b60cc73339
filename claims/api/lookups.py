"""Questions that are answered at once: earlier checks of a claim, and a source's rating."""

from datetime import date
from typing import Any

from accounts.models import Actor, Channel, Partner
from claims.api import sandbox
from claims.api.models import ApiKey
from claims.jobs.calls import call_on_worker
from claims.matching.search import find_matches
from sources.addresses import normalise_url
from sources.credibility import credibility_of


def matches(*, key: ApiKey, text: str, limit: int, claim_date: date | None = None) -> Any:
    if key.is_test:
        return sandbox.matches(text)
    day = claim_date and claim_date.isoformat()
    return call_on_worker(match_for, partner_id=key.partner_id, text=text, limit=limit, day=day)


def match_for(*, partner_id: int, text: str, limit: int, day: str | None) -> list[dict[str, Any]]:
    """Runs where the models are."""
    actor = Actor(Channel.API, partner=Partner.objects.get(pk=partner_id))
    claim_date = date.fromisoformat(day) if day else None
    found = find_matches(actor=actor, text=text, limit=limit, claim_date=claim_date)
    return [match.to_entry() for match in found]


def source(url: str) -> dict[str, Any]:
    rating = credibility_of(normalise_url(url if "://" in url else f"https://{url.strip()}"))
    return {
        **vars(rating),
        "is_rated": rating.publisher_id is not None,
        "credibility": rating.weight,
        "flags": sorted(rating.flags),
    }
