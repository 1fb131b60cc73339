"""Reviews out of parsed JSON: schema.org's ClaimReview, and the claims of Google's search."""

import html
import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any
from urllib.parse import urljoin

from evidence.factchecks.types import Review
from sources.addresses import is_web_address
from verifact.errors import InvalidInputError
from verifact.files.dates import parse_date
from verifact.nlp.text import one_line

MAX_FIELD_CHARACTERS = 5_000

Node = Mapping[str, Any]

_TAG = re.compile(
    r"</?(?:a|b|br|div|em|font|i|p|span|strong|u)(?:\s[^<>]{0,500})?/?>", re.IGNORECASE
)
# A bare "&copy" or "&reg" is far likelier to be part of an address or a name than an entity.
_ENTITY = re.compile(r"&#?\w{1,10};")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_BARE_ADDRESS = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}/", re.IGNORECASE)


def reviews_in(value: Any, url: str = "") -> list[Review]:
    """Every review at any depth of `value`. `url` is the page that held it, if any."""
    nodes = list(_nodes(value))
    by_id = {n["@id"]: n for n in nodes if isinstance(n.get("@id"), str) and len(n) > 2}
    found: list[Review] = []
    for node in nodes:
        if "claimReviewed" in node or _is_a(node, "claimreview"):
            found.append(_from_schema(node, by_id, url))
        elif "text" in node and isinstance(node.get("claimReview"), list):
            found += [_from_google(node, r) for r in node["claimReview"] if isinstance(r, dict)]
    return list(dict.fromkeys(review for review in found if review.claim))


def text_of(value: Any) -> str:
    """Plain text from a property, which may be a list, a value object or escaped HTML."""
    value = _first(value)
    if isinstance(value, dict):
        value = _first(value.get("@value") or value.get("name") or value.get("text"))
    if not isinstance(value, str | int | float):
        return ""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), str(value)[:MAX_FIELD_CHARACTERS])
    return one_line(_TAG.sub(" ", text))


def day_of(value: Any) -> date | None:
    """The day that a timestamp names. One that could be read in two ways stays unknown."""
    text = text_of(value)
    try:
        # Templates write the time in every way; the day before it is usually sound.
        return parse_date(day[0] if (day := _ISO_DAY.match(text)) else text)
    except InvalidInputError:
        return None


def address_of(value: Any, page: str = "") -> str:
    """An http or https address, or "". Nothing else may become a link on a page."""
    value = _first(value)
    address = text_of(value.get("url") or value.get("@id") if isinstance(value, dict) else value)
    if _BARE_ADDRESS.match(address):
        address = f"https://{address}"
    try:
        address = urljoin(page, address) if address else ""
    except ValueError:
        return ""
    return address if is_web_address(address) else ""


def _from_schema(node: Node, by_id: Mapping[str, Node], page: str) -> Review:
    def part(owner: Node, name: str) -> Node:
        value = _first(owner.get(name))
        if isinstance(value, dict):
            return {**by_id.get(str(value.get("@id")), {}), **value}
        return by_id.get(value, {"name": value}) if isinstance(value, str) else {}

    claim, rating = part(node, "itemReviewed"), part(node, "reviewRating")
    author, publisher = part(node, "author"), part(node, "publisher")
    if _is_a(author, "person") or not text_of(author):
        author = publisher or author
    return Review(
        claim=text_of(node.get("claimReviewed")) or text_of(claim.get("text")),
        rating=_rating_words(rating),
        title=text_of(node.get("name") or node.get("headline")),
        url=address_of(node.get("url") or node.get("mainEntityOfPage"), page) or page,
        publisher=text_of(author),
        published=day_of(node.get("datePublished")),
        claimant=text_of(part(claim, "author")),
        claim_date=day_of(claim.get("datePublished")),
        language=language_of(node.get("inLanguage")),
        body=text_of(node.get("reviewBody") or node.get("description")),
    )


def _from_google(claim: Node, review: Node) -> Review:
    return Review(
        claim=text_of(claim.get("text")),
        rating=text_of(review.get("textualRating")),
        title=text_of(review.get("title")),
        url=address_of(review.get("url")),
        publisher=text_of(review.get("publisher")),
        published=day_of(review.get("reviewDate")),
        claimant=text_of(claim.get("claimant")),
        claim_date=day_of(claim.get("claimDate")),
        language=language_of(review.get("languageCode")),
    )


def _rating_words(rating: Node) -> str:
    # Numbers are left alone: publishers run their scales in both directions, or number categories.
    worded = (text_of(rating.get(name)) for name in ("alternateName", "name", "ratingValue"))
    return next((text for text in worded if any(map(str.isalpha, text))), "")


def language_of(value: Any) -> str:
    code = re.split("[-_]", text_of(value))[0].lower()
    return code if len(code) in {2, 3} else ""


def _is_a(node: Node, kind: str) -> bool:
    types = node.get("@type")
    return any(
        str(t).lower().endswith(kind) for t in (types if isinstance(types, list) else [types])
    )


def _first(value: Any) -> Any:
    while isinstance(value, list):
        value = value[0] if value else None
    return value


def _nodes(value: Any) -> Iterator[Node]:
    """Every object, in document order. No recursion, so depth cannot exhaust the stack."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            waiting.extend(reversed(value.values()))
        elif isinstance(value, list):
            waiting.extend(reversed(value))
