"""Pages that any worker read a short while ago."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from sources.fetching.models import CachedPage
from sources.types import Document
from verifact.nlp.text import digest

_FIELDS = ("url", "title", "author", "published", "media_type", "text", "original")


def recall(url: str) -> Document | None:
    if not settings.VERIFACT_PAGE_CACHE_HOURS:
        return None
    fresh = CachedPage.objects.filter(key=_key(url), expires_at__gt=timezone.now())
    row = fresh.values(*_FIELDS).first()
    return Document(**{**row, "original": bytes(row["original"])}) if row else None


def remember(url: str, document: Document) -> None:
    now = timezone.now()
    CachedPage.objects.filter(expires_at__lte=now).delete()
    if hours := settings.VERIFACT_PAGE_CACHE_HOURS:
        fields = {name: getattr(document, name) for name in _FIELDS}
        CachedPage.objects.update_or_create(
            key=_key(url), defaults={**fields, "expires_at": now + timedelta(hours=hours)}
        )


def forget(url: str) -> None:
    CachedPage.objects.filter(key=_key(url)).delete()


def _key(url: str) -> str:
    # A private page must not outlive the exemption under which it was fetched.
    return digest(url, *sorted(settings.VERIFACT_FETCH_ALLOW))
