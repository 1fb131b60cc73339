"""Google's Fact Check claim search. Its terms forbid keeping results, so none is stored."""

import time
from typing import Any

from django.conf import settings

from accounts import pauses
from evidence.factchecks.claimreview import reviews_in, text_of
from evidence.factchecks.types import Review
from sources.fetching.clients import service_client
from sources.search.errors import BadKeyError, ProviderError, SlowDownError
from sources.search.metering import metered
from sources.search.types import Service
from verifact.net import NetError, Reply

NAME = "google_factcheck"
TITLE = "Google Fact Check"
SECONDS = 10.0
"""For all the pages of one search together."""
PAGE_SIZE = 10
MAX_PAGES = 3
MAX_QUERY_CHARACTERS = 400


def why_off() -> str:
    """Empty when it may be asked."""
    if not settings.GOOGLE_FACTCHECK_API_KEY:
        return "GOOGLE_FACTCHECK_API_KEY is not set."
    if settings.VERIFACT_OFFLINE:
        return "VERIFACT_OFFLINE is set."
    return "An admin has paused it." if pauses.is_paused(pauses.provider(NAME)) else ""


def search_claims(query: str) -> list[Review]:
    """Raises ProviderError. If a later page fails, the earlier ones still count."""
    if reason := why_off():
        raise ProviderError(f"{TITLE} is off. {reason}")
    deadline = time.monotonic() + SECONDS
    asked = {"query": query[:MAX_QUERY_CHARACTERS], "pageSize": str(PAGE_SIZE)}
    reviews: list[Review] = []
    for _ in range(MAX_PAGES):
        try:
            page = _page(asked, deadline)
        except ProviderError:
            if not reviews:
                raise
            break
        reviews += reviews_in(page.get("claims"))
        token = page.get("nextPageToken")
        if not token or time.monotonic() >= deadline:
            break
        asked["pageToken"] = str(token)
    return list(dict.fromkeys(reviews))


def _page(asked: dict[str, str], deadline: float) -> dict[str, Any]:
    base, key = settings.VERIFACT_GOOGLE_FACTCHECK_URL, settings.GOOGLE_FACTCHECK_API_KEY
    rate = settings.VERIFACT_GOOGLE_FACTCHECK_PER_MINUTE
    with metered(Service(NAME, TITLE, rate, burst=10, patience=2.0, set_up=f"{base} {key}")):
        try:
            reply = service_client(base).get(
                f"{base}/v1alpha1/claims:search",
                params={**asked, "key": key},
                seconds=deadline - time.monotonic(),
            )
        except NetError as error:
            # Not chained, so that no traceback shows the address with the key in it.
            raise ProviderError(f"{TITLE} did not answer. {_no_key(error.message)}") from None
        return _body(reply)


def _body(reply: Reply) -> dict[str, Any]:
    try:
        body = reply.json()
    except ValueError:
        body = None
    if reply.ok and isinstance(body, dict):
        return body
    error = body.get("error") if isinstance(body, dict) else None
    detail = _no_key(text_of(error.get("message")))[:200] if isinstance(error, dict) else ""
    if reply.status == 429:
        raise SlowDownError(f"{TITLE}'s quota is used up. {detail}", retry_after=reply.retry_after)
    if reply.status in {401, 403} or (reply.status == 400 and "key" in detail.lower()):
        raise BadKeyError(f"{TITLE} refused GOOGLE_FACTCHECK_API_KEY. {detail}")
    problem = "something other than JSON" if reply.ok else f"HTTP {reply.status}"
    raise ProviderError(f"{TITLE} answered with {problem}. {detail}".strip())


def _no_key(message: str) -> str:
    return message.replace(settings.GOOGLE_FACTCHECK_API_KEY, "…")
