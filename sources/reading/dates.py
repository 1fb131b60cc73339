"""When a page was published. Unknown is better than wrong."""

import re
from copy import deepcopy
from datetime import date

from htmldate import find_date
from lxml.html import Element, HtmlElement

from sources.addresses import unwrap_archive
from sources.reading.markup import text_of

_DATELINE = re.compile(r"(?<!up)date|publish|posted|byline|timestamp", re.IGNORECASE)
_COPYRIGHT = re.compile(r"©|\(c\)|copyright|rights reserved", re.IGNORECASE)
_ELSEWHERE = re.compile(r"comment|related|sidebar|teaser", re.IGNORECASE)
_MAX_DATELINE_CHARACTERS = 200


def published_on(tree: HtmlElement, url: str) -> date | None:
    """Only metadata, datelines and the address are searched: never scripts, prose or footers."""
    page = Element("html")
    head, body = Element("head"), Element("body")
    page.extend([head, body])
    for element in tree.iter("meta", "script", "time", "abbr", "span", "p", "div", "li"):
        if _is_metadata(element):
            head.append(_copy(element))
        elif _is_dateline(element):
            body.append(_copy(element))
    found = find_date(
        page,
        url=unwrap_archive(url),
        extensive_search=False,
        original_date=True,
        deferred_url_extractor=True,
    )
    return date.fromisoformat(found) if found else None


def _is_metadata(element: HtmlElement) -> bool:
    if element.tag == "meta":
        return not _COPYRIGHT.search(" ".join(element.attrib.values()))
    return bool(element.get("type") == "application/ld+json")


def _is_dateline(element: HtmlElement) -> bool:
    labels = " ".join(element.get(name, "") for name in ("class", "id", "itemprop"))
    if element.tag == "script" or not (element.tag == "time" or _DATELINE.search(labels)):
        return False
    text = text_of(element)
    if len(text) > _MAX_DATELINE_CHARACTERS or _COPYRIGHT.search(text):
        return False
    holders = list(element.iterancestors())
    tags = {holder.tag for holder in holders}
    if tags & {"nav", "aside"} or ("footer" in tags and "article" not in tags):
        return False
    return not any(_ELSEWHERE.search(holder.get("class", "")) for holder in holders[:3])


def _copy(element: HtmlElement) -> HtmlElement:
    copy = deepcopy(element)
    copy.tail = " "
    return copy
