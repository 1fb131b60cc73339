"""What the providers share."""

import html
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from email.utils import parsedate_to_datetime
from typing import Any

from django.conf import settings

from sources.addresses import normalise_url
from sources.search.calling import call_service, malformed
from sources.search.types import Hit, Query, Service
from verifact.errors import InvalidInputError
from verifact.net import Reply
from verifact.nlp.text import one_line

MAX_QUERY_WORDS = 50
MAX_QUERY_CHARACTERS = 400
MAX_SNIPPET_CHARACTERS = 2_000
MAX_TITLE_CHARACTERS = 300

# A claim is text to look for. These would exclude a word, pick an engine, or run a command.
_LEADING_OPERATOR = re.compile(r"^[!:<\\+-]+")
_HIGHLIGHT = re.compile(r"</?(?:span|strong|b|em|mark)\b[^<>]*>", re.IGNORECASE)


class BaseProvider:
    may_store = True
    is_supplement = False
    service: Service

    def wording(self, query: Query) -> str:
        text = re.sub(r"(?<=[^\W\d]):(?=\S)", " ", one_line(query.text))
        words = [_LEADING_OPERATOR.sub("", word) for word in text.split()]
        return clip(" ".join(filter(None, words[:MAX_QUERY_WORDS])), MAX_QUERY_CHARACTERS)

    def _call(self, method: str, url: str, **options: Any) -> Reply:
        seconds = settings.VERIFACT_SEARCH_SECONDS
        return call_service(self.service, method, url, seconds=seconds, **options)

    def _hits(self, rows: Any, *, url: str = "url", snippet: str, published: str = "") -> list[Hit]:
        """The rows that have a web address. The keyword arguments name their fields."""
        if not isinstance(rows, list):
            raise malformed(self.service)
        hits = []
        for row in rows:
            if isinstance(row, Mapping) and isinstance(row.get(url), str):
                with suppress(InvalidInputError):
                    title = clip(_plain(row.get("title")), MAX_TITLE_CHARACTERS)
                    text = clip(_plain(row.get(snippet)), MAX_SNIPPET_CHARACTERS)
                    hits.append(
                        Hit(normalise_url(row[url]), title, text, _date(row.get(published)))
                    )
        return hits


def service_named(name: str, title: str, **details: Any) -> Service:
    return Service(name, title, settings.VERIFACT_SEARCHES_PER_MINUTE[name], **details)


def with_sites(query: Query) -> str:
    """For engines that take no list of domains. Results are filtered afterwards in any case."""
    sites = " OR ".join(f"site:{domain}" for domain in query.allow_domains)
    if not sites or len(query.allow_domains) > 10 or len(sites) > MAX_QUERY_CHARACTERS / 2:
        return query.text
    words = query.text.split()[: MAX_QUERY_WORDS - len(sites.split())]
    return f"{clip(' '.join(words), MAX_QUERY_CHARACTERS - len(sites) - 1)} {sites}"


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most + 1].rsplit(" ", 1)[0][:most]


def inner(value: Any, *keys: str) -> Any:
    """A value deep in JSON of which any level may be absent."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _plain(value: Any) -> str:
    return one_line(html.unescape(_HIGHLIGHT.sub("", value))) if isinstance(value, str) else ""


def _date(value: Any) -> date | None:
    if isinstance(value, str):
        with suppress(ValueError):
            return date.fromisoformat(value[:10])
        with suppress(ValueError, OverflowError):
            return parsedate_to_datetime(value).date()
    return None
