from django.conf import settings

from sources.search.calling import json_of, malformed
from sources.search.errors import BadKeyError, QuotaError, SlowDownError
from sources.search.providers.base import BaseProvider, inner, service_named, with_sites
from sources.search.types import Hit, Query
from verifact.net import Reply


class Brave(BaseProvider):
    def __init__(self) -> None:
        self._url, self._key = settings.VERIFACT_BRAVE_URL, settings.BRAVE_API_KEY
        self.may_store = settings.VERIFACT_BRAVE_MAY_STORE
        self.service = service_named("brave", "Brave", set_up=self._url + self._key)

    def search(self, query: Query) -> list[Hit]:
        params = {
            "q": with_sites(query),
            "count": query.limit,
            "text_decorations": "false",
            "spellcheck": "false",
        }
        if query.language in {"en", "sv", "vi"}:
            params["search_lang"] = query.language
        headers = {"X-Subscription-Token": self._key, "Accept": "application/json"}
        reply = self._call("GET", f"{self._url}/res/v1/web/search", params=params, headers=headers)
        _raise_for_account(reply)
        body = json_of(self.service, reply)
        if "query" not in body and "web" not in body:
            raise malformed(self.service)
        rows = inner(body, "web", "results") or []
        return self._hits(rows, snippet="description", published="page_age")


def _raise_for_account(reply: Reply) -> None:
    if reply.status in {401, 403} or (not reply.ok and b"TOKEN_INVALID" in reply.content):
        raise BadKeyError("Brave refused the key in BRAVE_API_KEY.")
    if reply.status == 402:
        raise QuotaError("Brave is out of quota: its spending cap is reached.")
    if reply.status == 429:
        limits, left, resets = (_pair(reply, name) for name in ("limit", "remaining", "reset"))
        # A monthly limit of 0 means that there is none.
        if (left[1] == 0 and limits[1] != 0) or b"QUOTA_LIMITED" in reply.content:
            message = "Brave is out of quota: this month's searches are used up."
            raise QuotaError(message, retry_after=resets[1])
        message = "Brave answered HTTP 429: too many requests."
        raise SlowDownError(message, retry_after=reply.retry_after or resets[0])


def _pair(reply: Reply, name: str) -> list[int | None]:
    """A rate header's figures for the second and for the month."""
    parts = [part.strip() for part in reply.headers.get(f"x-ratelimit-{name}", "").split(",")]
    return [int(part) if part.isdecimal() else None for part in [*parts, ""][:2]]
