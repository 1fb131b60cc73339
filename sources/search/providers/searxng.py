from django.conf import settings

from sources.search.calling import json_of
from sources.search.errors import BadKeyError, ProviderError
from sources.search.providers.base import BaseProvider, service_named, with_sites
from sources.search.types import Hit, Query


class Searxng(BaseProvider):
    def __init__(self) -> None:
        self._url = settings.VERIFACT_SEARXNG_URL.removesuffix("/search")
        self.service = service_named("searxng", "SearXNG", burst=10, set_up=self._url)

    def search(self, query: Query) -> list[Hit]:
        params = {"q": with_sites(query), "format": "json", "language": query.language}
        reply = self._call("GET", f"{self._url}/search", params=params)
        if reply.status == 403:
            raise BadKeyError(
                "SearXNG answered HTTP 403. Add json to search.formats in its settings.yml."
            )
        body = json_of(self.service, reply)
        hits = self._hits(body.get("results"), snippet="content", published="publishedDate")
        if not hits and body.get("unresponsive_engines"):
            raise ProviderError("SearXNG found nothing, and says that its engines did not respond.")
        return hits
