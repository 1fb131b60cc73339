"""ClaimReview out of a web page: JSON-LD, even when it is broken, and microdata."""

import json
import re
from collections.abc import Iterator
from typing import Any

import json_repair
from lxml import etree, html

from evidence.factchecks.claimreview import address_of, reviews_in
from evidence.factchecks.types import Review
from sources.reading.encoding import decode_html

MAX_REPAIRED_CHARACTERS = 200_000
MAX_REVIEWS_A_PAGE = 100

_MENTION = re.compile("claimreview", re.IGNORECASE)
_WRAPPING = re.compile(r"^(?://|/\*)?\s*(?:<!\[CDATA\[|<!--)\s*(?:\*/)?")
_VALUE_ATTRIBUTES = ("content", "datetime", "value")


def reviews_in_page(page: str | bytes, url: str = "") -> list[Review]:
    """The page's reviews. One that gives no address of its own gets `url`, else the canonical."""
    if isinstance(page, bytes):
        page = decode_html(page)
    if not _MENTION.search(page):
        return []
    try:
        parser = html.HTMLParser(encoding="utf-8")
        root = html.document_fromstring(page.encode(errors="replace"), parser=parser)
    except etree.LxmlError:
        return []
    url = url or address_of(root.xpath("//link[@rel='canonical']/@href"))
    found: dict[tuple[str, str], Review] = {}
    for review in reviews_in([*_json_ld(root), *_microdata(root)], url):
        found.setdefault((review.claim, review.rating), review)
    return list(found.values())[:MAX_REVIEWS_A_PAGE]


def parse_leniently(text: str) -> Any:
    """JSON as templates really write it: raw line breaks, stray commas and quotes, comments."""
    text = _WRAPPING.sub("", text.strip()).removesuffix("]]>").rstrip("/* \t\r\n")
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        # Text that was cut off is not repaired: "True, but" must not become "True".
        is_whole = text.rstrip(" \t\r\n;,/*->").endswith(("}", "]"))
        if not is_whole or len(text) > MAX_REPAIRED_CHARACTERS:
            return None
    if '"' not in text:
        text = text.replace("&quot;", '"')
    try:
        return json_repair.loads(text, skip_json_loads=True)
    except (ValueError, RecursionError):
        return None


def _json_ld(root: html.HtmlElement) -> Iterator[Any]:
    for script in root.iter("script"):
        if "ld+json" in script.get("type", "").lower() and _MENTION.search(script.text or ""):
            yield parse_leniently(script.text)


def _microdata(root: html.HtmlElement) -> Iterator[dict[str, Any]]:
    for element in root.xpath("//*[@itemtype]"):
        if _MENTION.search(element.get("itemtype")):
            yield _item(element)


def _item(scope: html.HtmlElement) -> dict[str, Any]:
    """A microdata item in the shape of JSON-LD."""
    item: dict[str, Any] = {"@type": scope.get("itemtype", "").strip()}
    waiting = list(reversed(scope.findall("*")))
    while waiting:
        element = waiting.pop()
        is_item = "itemscope" in element.attrib or "itemtype" in element.attrib
        for name in element.get("itemprop", "").split():
            if name not in item:
                item[name] = _item(element) if is_item else _value(element, name)
        if not is_item:
            waiting.extend(reversed(element.findall("*")))
    return item


def _value(element: html.HtmlElement, name: str) -> str:
    names = (*_VALUE_ATTRIBUTES, "href") if name == "url" else _VALUE_ATTRIBUTES
    given = next((element.get(each) for each in names if element.get(each)), "")
    return given or element.text_content() or element.get("alt", "")
