"""The article in a web page."""

import re
from copy import deepcopy

import trafilatura
from lxml import etree
from lxml.html import HtmlElement, HTMLParser, document_fromstring
from trafilatura.xml import xmltotxt

from sources.reading.dates import published_on
from sources.reading.encoding import decode_html
from sources.reading.errors import NoArticleError
from sources.reading.markup import join_article_parts, repair, text_of
from sources.reading.tables import flatten_tables
from sources.types import Document
from verifact.errors import UnreadableError
from verifact.nlp.text import normalise, one_line

MIN_CHARACTERS = 15
MAX_STUB_CHARACTERS = 600
MIN_TEASERS = 4
MAX_TEASER_CHARACTERS = 600

_STUBS = {
    "it needs JavaScript": r"(enable|turn on|activate|requires?|needs?) javascript"
    r"|javascript (is |must be |needs to be )?(disabled|required|enabled|turned off|not available)",
    "it shows only a cookie notice": r"(we|site|website) uses? cookies|accept (all )?cookies",
    "it asks for proof of a human reader": r"(verify|confirm) (that )?you are (a )?human"
    r"|checking your browser|not a robot|are you a robot",
}


def read_html(data: bytes, *, url: str = "", charset: str = "") -> Document:
    """The address stays `url`, whatever canonical link the page gives."""
    tree = _parse(normalise(decode_html(data, charset)))
    published = published_on(tree, url)
    about = trafilatura.extract_metadata(tree, url or None, extensive=False)
    repair(tree)
    text = _article_text(tree, url)
    # The extractor may have stopped after the first container.
    if join_article_parts(joined := deepcopy(tree)):
        text = max(text, _article_text(joined, url), key=len)
    _refuse_stub(text, has_scripts=tree.find(".//script") is not None)
    if _is_teasers(tree, text):
        raise UnreadableError("The page is a list of teasers, not one article.")
    return Document(
        text=text,
        url=url,
        title=one_line(about.title or ""),
        author=one_line(about.author or ""),
        published=published,
        media_type="text/html",
        original=data,
    )


def _parse(markup: str) -> HtmlElement:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    # The parser drops whatever follows a closing tag that came too early.
    markup = re.sub(r"</(?:html|body)\s*>", "", markup, flags=re.IGNORECASE)
    try:
        return document_fromstring(markup.encode(), parser=parser)
    except etree.LxmlError as error:
        raise UnreadableError("The page is empty.") from error


def _article_text(tree: HtmlElement, url: str) -> str:
    article = trafilatura.bare_extraction(tree, url=url or None, include_comments=False)
    if not isinstance(article, trafilatura.settings.Document):
        return ""
    flatten_tables(article.body)
    lines = normalise(xmltotxt(article.body, include_formatting=False)).splitlines()
    # A blank line after each block keeps a heading or a row out of the next sentence.
    return "\n\n".join(line.strip() for line in lines if line.strip())


def _refuse_stub(text: str, *, has_scripts: bool) -> None:
    if len(text) < MIN_CHARACTERS:
        hint = ": it may need JavaScript" if has_scripts else ""
        raise NoArticleError(f"The page holds no article text{hint}.")
    if len(text) < MAX_STUB_CHARACTERS:
        for reason, wording in _STUBS.items():
            if re.search(wording, text, re.IGNORECASE):
                raise NoArticleError(f"The page holds no article text: {reason}.")


def _is_teasers(tree: HtmlElement, text: str) -> bool:
    """Whether most of `text` comes from short blocks that are each headed by a link elsewhere."""
    links = tree.xpath(
        "(//h2|//h3|//h4)//a[@href] | //a[@href][.//h2 or .//h3 or .//h4]",
    )
    blocks = {_teaser_around(link, links) for link in links if "#" not in link.get("href")}
    teasers = [text_of(block) for block in blocks]
    teasers = [teaser for teaser in teasers if len(teaser) < MAX_TEASER_CHARACTERS]
    if len(teasers) < MIN_TEASERS:
        return False
    teased = "".join("".join(teasers).split())
    lines = ["".join(line.split()) for line in text.removeprefix("- ").split("\n\n")]
    return sum(len(line) for line in lines if line.lstrip("-") in teased) > 0.7 * sum(
        map(len, lines)
    )


def _teaser_around(link: HtmlElement, links: list[HtmlElement]) -> HtmlElement:
    """The widest element that holds this headline and no other."""
    position = links.index(link)
    neighbours = links[max(position - 1, 0) : position] + links[position + 1 : position + 2]
    shared = {holder for other in neighbours for holder in other.iterancestors()}
    own = [holder for holder in link.iterancestors() if holder not in shared]
    return own[-1] if own else link
