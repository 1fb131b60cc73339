"""Searches that any worker made a short while ago, where the provider's terms allow it."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from sources.search.models import CachedSearch
from sources.search.types import Hit, Provider, Query
from verifact.serial import from_json, to_json


def recall(provider: Provider, query: Query) -> list[Hit] | None:
    if not _may_keep(provider):
        return None
    row = CachedSearch.objects.filter(
        key=_key(provider, query), expires_at__gt=timezone.now()
    ).first()
    return [from_json(Hit, hit) for hit in row.hits] if row else None


def remember(provider: Provider, query: Query, hits: list[Hit]) -> None:
    now = timezone.now()
    CachedSearch.objects.filter(expires_at__lte=now).delete()
    # An empty answer is not kept: on a breaking story it is the first thing to change.
    if hits and _may_keep(provider):
        expires_at = now + timedelta(hours=settings.VERIFACT_SEARCH_CACHE_HOURS)
        CachedSearch.objects.update_or_create(
            key=_key(provider, query),
            defaults={"hits": [to_json(hit) for hit in hits], "expires_at": expires_at},
        )


def _may_keep(provider: Provider) -> bool:
    return provider.may_store and settings.VERIFACT_SEARCH_CACHE_HOURS > 0


def _key(provider: Provider, query: Query) -> str:
    service = provider.service
    return salted_hmac(
        "search", repr((service.name, service.set_up, query)), algorithm="sha256"
    ).hexdigest()
