"""Save cited pages to the Wayback Machine, when keys are set. Our own snapshot is the record."""

import logging
from typing import Any
from urllib.parse import quote, urlencode

from django.conf import settings
from django.db.models import F

from claims.publishing.models import ArchivedCopy, Edition
from evidence.types import Origin
from sources.search.calling import call_service, json_of
from sources.search.errors import BadKeyError, BadQueryError, ProviderError
from sources.search.metering import metered
from sources.search.types import Service
from verifact.nlp.text import digest

logger = logging.getLogger(__name__)

WAYBACK = Service("wayback", "Wayback Machine", per_minute=6)
MAX_ATTEMPTS = 20
PAGES_AT_ONCE = 5


def ask_to_save(edition: Edition) -> None:
    if settings.VERIFACT_WAYBACK_KEYS:
        for cited in edition.citations:
            if cited["origin"] == Origin.WEB and cited["is_public"]:
                ArchivedCopy.objects.get_or_create(url_hash=digest(cited["url"]), url=cited["url"])


def copies_for(edition: Edition) -> dict[str, str]:
    hashes = [digest(cited["url"]) for cited in edition.citations]
    return dict(ArchivedCopy.objects.filter(url_hash__in=hashes).values_list("url", "archive_url"))


def save_waiting() -> None:
    """One step for each page: start its capture, or ask how that went."""
    if not settings.VERIFACT_WAYBACK_KEYS or settings.VERIFACT_OFFLINE:
        return
    waiting = ArchivedCopy.objects.filter(archive_url="", attempts__lt=MAX_ATTEMPTS)
    for copy in waiting.order_by("attempts", "id")[:PAGES_AT_ONCE]:
        try:
            _advance(copy)
        except BadQueryError:
            logger.info("The Wayback Machine refused to save %s.", copy.url)
        except ProviderError as error:
            logger.info("The Wayback Machine saved nothing this time: %s", error)
            return
        copy.attempts = F("attempts") + 1
        copy.save()


def _advance(copy: ArchivedCopy) -> None:
    if not copy.job_id:
        started = _call("POST", "/save", content=urlencode({"url": copy.url}).encode())
        copy.job_id = str(started.get("job_id") or "")[:200]
        return
    job = _call("GET", f"/save/status/{quote(copy.job_id, safe='')}")
    if job.get("status") == "success" and str(job.get("timestamp")).isdigit():
        copy.archive_url = f"{settings.VERIFACT_WAYBACK_URL}/web/{job['timestamp']}/{copy.url}"
    elif job.get("status") != "pending":
        copy.job_id = ""


def _call(method: str, path: str, content: bytes | None = None) -> dict[str, Any]:
    url = settings.VERIFACT_WAYBACK_URL + path
    headers = {
        "Accept": "application/json",
        "Authorization": f"LOW {settings.VERIFACT_WAYBACK_KEYS}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    with metered(WAYBACK):
        reply = call_service(WAYBACK, method, url, headers=headers, content=content, seconds=30)
        if reply.status == 401:
            raise BadKeyError("The Wayback Machine refused VERIFACT_WAYBACK_KEYS.")
        return json_of(WAYBACK, reply)
