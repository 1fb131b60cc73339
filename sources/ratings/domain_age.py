"""When a domain was registered, by RDAP. An unknown age is never taken for a young one."""

import logging
from datetime import date, timedelta
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.utils import timezone

from sources.models import DomainAge
from sources.search.calling import call_service, json_of
from sources.search.errors import ProviderError
from sources.search.metering import metered
from sources.search.types import Service

logger = logging.getLogger(__name__)

RDAP = Service("rdap", "RDAP", per_minute=30, patience=5)
KEPT_FOR = timedelta(days=90)


def is_on() -> bool:
    return bool(settings.VERIFACT_RDAP and not settings.VERIFACT_OFFLINE)


def learn_age(domain: str) -> None:
    """Ask, unless a recent answer is cached. A failure is not cached."""
    now = timezone.now()
    if not is_on() or DomainAge.objects.filter(domain=domain, expires_at__gt=now).exists():
        return
    try:
        with metered(RDAP):
            registered_on = _ask(domain)
    except ProviderError as error:
        logger.info("The age of %s is not known: %s", domain, error)
        return
    DomainAge.objects.update_or_create(
        domain=domain, defaults={"registered_on": registered_on, "expires_at": now + KEPT_FOR}
    )


def _ask(domain: str) -> date | None:
    url = f"{settings.VERIFACT_RDAP_URL}/domain/{quote(domain, safe='')}"
    reply = call_service(RDAP, "GET", url, redirects=3)
    is_unknown = 400 <= reply.status < 500 and reply.status != 429
    return None if is_unknown else _registration(json_of(RDAP, reply))


def _registration(record: Any) -> date | None:
    try:
        events = [event for event in record["events"] if event["eventAction"] == "registration"]
        return date.fromisoformat(events[0]["eventDate"][:10])
    except (LookupError, TypeError, ValueError):
        return None
