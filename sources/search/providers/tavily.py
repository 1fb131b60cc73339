from django.conf import settings

from sources.search.calling import json_of
from sources.search.errors import BadKeyError, QuotaError
from sources.search.providers.base import BaseProvider, service_named
from sources.search.types import Hit, Query

_QUOTAS = {432: "its plan's credits are used up", 433: "its pay-as-you-go cap is reached"}


class Tavily(BaseProvider):
    def __init__(self) -> None:
        self._url, self._key = settings.VERIFACT_TAVILY_URL, settings.TAVILY_API_KEY
        self.service = service_named("tavily", "Tavily", burst=5, set_up=self._url + self._key)

    def search(self, query: Query) -> list[Hit]:
        request = {
            "query": query.text,
            "max_results": query.limit,
            "search_depth": "basic",
            "include_published_date": True,
            "include_domains": query.allow_domains[:300],
            "exclude_domains": query.block_domains[:150],
        }
        headers = {"Authorization": f"Bearer {self._key}"}
        reply = self._call("POST", f"{self._url}/search", json=request, headers=headers)
        if reply.status in _QUOTAS:
            raise QuotaError(f"Tavily is out of quota: {_QUOTAS[reply.status]}.")
        if reply.status in {401, 403}:
            raise BadKeyError("Tavily refused the key in TAVILY_API_KEY.")
        rows = json_of(self.service, reply).get("results")
        return self._hits(rows, snippet="content", published="published_date")
