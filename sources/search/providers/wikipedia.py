import re
from urllib.parse import quote

from django.conf import settings

from sources.search.calling import json_of, malformed
from sources.search.errors import BadQueryError, ProviderError
from sources.search.providers.base import BaseProvider, clip, inner, service_named
from sources.search.types import Hit, Query
from verifact.nlp.keywords import keywords

MAX_QUERY_CHARACTERS = 300
MAX_TERMS = 8

# An article must hold every term, and an encyclopedia does not use these of its subjects.
_DISPROOF_WORDS = frozenset(
    {"fact", "check", "false", "debunked", "hoax", "faktakoll", "falskt", "kiểm", "chứng", "giả"}
)


class Wikipedia(BaseProvider):
    is_supplement = True

    def __init__(self) -> None:
        self._url = settings.VERIFACT_WIKIPEDIA_URL.removesuffix("/w/api.php")
        self.service = service_named(
            "wikipedia", "Wikipedia", burst=5, patience=2, set_up=self._url
        )

    def wording(self, query: Query) -> str:
        terms = [
            word for word in keywords(query.text, query.language) if word not in _DISPROOF_WORDS
        ]
        return clip(" ".join(terms[:MAX_TERMS]), MAX_QUERY_CHARACTERS)

    def search(self, query: Query) -> list[Hit]:
        language = query.language if re.fullmatch("[a-z]{2,3}", query.language) else "en"
        site = self._url.replace("{language}", language)
        params = {
            "action": "query",
            "format": "json",
            "formatversion": 2,
            "list": "search",
            "srsearch": query.text,
            "srlimit": query.limit,
        }
        body = json_of(self.service, self._call("GET", f"{site}/w/api.php", params=params))
        if code := inner(body, "error", "code"):
            kind = BadQueryError if "too-long" in str(code) else ProviderError
            raise kind(f"Wikipedia answered with the error {str(code)[:60]}.")
        rows = inner(body, "query", "search")
        if not isinstance(rows, list):
            raise malformed(self.service)
        pages = [
            {**row, "url": f"{site}/wiki/{quote(title.replace(' ', '_'), safe='/:(),')}"}
            for row in rows
            if isinstance(title := inner(row, "title"), str)
        ]
        # Its timestamp is the last edit, not a date of publication.
        return self._hits(pages, snippet="snippet")
