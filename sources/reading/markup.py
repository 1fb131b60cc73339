"""Repairs to a page before extraction, each for a kind of markup that loses or bends text."""

import re

from lxml import etree
from lxml.html import HtmlElement

MAX_CELL_SPAN = 50
MAX_NOTICE_CHARACTERS = 2_000
MAX_NOSCRIPT_CHARACTERS = 300
MIN_PART_CHARACTERS = 300

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_EXPONENT = re.compile(r"[+\-−]?\d+")
_NOTICE = re.compile(r"cookie|consent|gdpr|onetrust", re.IGNORECASE)


def text_of(element: HtmlElement) -> str:
    return " ".join("".join(element.itertext()).split())


def repair(tree: HtmlElement) -> None:
    etree.strip_tags(tree, "nobr", "wbr")
    _mark_superscripts(tree)
    _bound_spans(tree)
    _drop_consent_notices(tree)
    _drop_furniture(tree)
    _promote_main_aside(tree)


def _mark_superscripts(tree: HtmlElement) -> None:
    """Run into the text, 10<sup>6</sup> reads as 106, and a footnote changes a year."""
    for raised in list(tree.iter("sup")):
        text = text_of(raised)
        if text.startswith("[") or (raised.find(".//a") is not None and len(text) < 6):
            raised.drop_tree()
            continue
        if _EXPONENT.fullmatch(text):
            raised[:] = []
            raised.text = text.translate(_RAISED)
        raised.drop_tag()
    etree.strip_tags(tree, "sub")


def _bound_spans(tree: HtmlElement) -> None:
    for cell in tree.iter("td", "th"):
        for name in ("colspan", "rowspan"):
            span = cell.get(name, "1").strip()
            if not (span.isdecimal() and len(span) < 4 and int(span) <= MAX_CELL_SPAN):
                del cell.attrib[name]


def _drop_consent_notices(tree: HtmlElement) -> None:
    for block in list(tree.iter("div", "section", "aside", "dialog", "form")):
        if (
            _NOTICE.search(f"{block.get('id', '')} {block.get('class', '')}")
            and block.getparent() is not None
            and block.find(".//h1") is None
            and len(text := text_of(block)) < MAX_NOTICE_CHARACTERS
            and _NOTICE.search(text)
        ):
            block.drop_tree()


def _prose_length(element: HtmlElement) -> int:
    return sum(len(text_of(paragraph)) for paragraph in element.iter("p"))


def _promote_main_aside(tree: HtmlElement) -> None:
    whole = _prose_length(tree)
    for aside in list(tree.iter("aside")):
        if _prose_length(aside) > 0.7 * whole:
            aside.tag = "article"
            aside.attrib.clear()


def _drop_furniture(tree: HtmlElement) -> None:
    """On a short page the extractor falls back on all text, menus included."""
    whole = _prose_length(tree)
    for block in tree.xpath("//nav | //footer[not(ancestor::article or ancestor::blockquote)]"):
        # An unclosed tag can leave the whole article inside one.
        if _prose_length(block) <= whole / 2:
            block.drop_tree()
    for block in list(tree.iter("noscript")):
        if len(text_of(block)) < MAX_NOSCRIPT_CHARACTERS:
            block.drop_tree()


def join_article_parts(tree: HtmlElement) -> bool:
    """Put an article that advertisements cut up into one container. Says whether there was one."""
    lengths = {
        block: sum(len(text_of(paragraph)) for paragraph in block.iterchildren("p"))
        for block in tree.iter("div", "section")
    }
    main = max(lengths, key=lengths.__getitem__, default=None)
    if main is None or not main.get("class") or lengths[main] < MIN_PART_CHARACTERS:
        return False
    first, *others = (block for block in lengths if lengths[block] and _kind(block) == _kind(main))
    for block in others:
        if first not in block.iterancestors():
            block.drop_tree()
            block.tail = None
            first.append(block)
            block.drop_tag()
    return bool(others)


def _kind(block: HtmlElement) -> object:
    """Equal for containers of one class, in the same place in the same article."""
    holders = list(block.iterancestors())
    article = next((holder for holder in holders if holder.tag == "article"), None)
    return block.get("class"), len(holders), article
