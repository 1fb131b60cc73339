from typing import Any

from django.conf import settings

from sources.search.errors import NoAnswerError, ProviderError
from sources.search.providers.base import BaseProvider, service_named, with_sites
from sources.search.types import Hit, Query

ALWAYS_FOUND = "weather"

_REGIONS = {"en": "us-en", "sv": "se-sv", "vi": "vn-vi"}


class DuckDuckGo(BaseProvider):
    """Through ddgs, which has its own transport and takes no base URL."""

    def __init__(self) -> None:
        self.service = service_named("duckduckgo", "DuckDuckGo", burst=5)

    def search(self, query: Query) -> list[Hit]:
        text = with_sites(query)
        hits = self._hits(self._ask("text", text, query), url="href", snippet="body")
        hits = hits or self._hits(self._ask("news", text, query), snippet="body", published="date")
        # ddgs reports a block as "no results". A query that cannot be empty tells the two apart.
        if not hits and not self._ask("text", ALWAYS_FOUND, query):
            raise NoAnswerError("DuckDuckGo cannot be reached, or is blocking this machine.")
        return hits

    def _ask(self, kind: str, text: str, query: Query) -> list[dict[str, Any]]:
        import ddgs
        from ddgs.exceptions import DDGSException, TimeoutException

        search = getattr(ddgs.DDGS(timeout=max(round(settings.VERIFACT_SEARCH_SECONDS), 1)), kind)
        region = _REGIONS.get(query.language, "wt-wt")
        try:
            # The default backend would put Wikipedia and Grokipedia first.
            return list(search(text, region=region, max_results=query.limit, backend="duckduckgo"))
        except TimeoutException as error:
            raise NoAnswerError("DuckDuckGo did not answer in time.") from error
        except DDGSException:
            return []
        except Exception as error:
            # It scrapes pages, so a change in them can raise anything.
            raise ProviderError(f"DuckDuckGo failed ({type(error).__name__}).") from error
