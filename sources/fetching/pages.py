"""From addresses to documents."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, as_completed
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings

from sources.addresses import host_of, normalise_url
from sources.fetching import cache
from sources.fetching.download import MAX_PAGE_BYTES, Download
from sources.fetching.errors import PageGoneError, PageRefusedError
from sources.fetching.rendering import can_render, render
from sources.reading import read_document
from sources.reading.encoding import charset_of, decode_html
from sources.reading.errors import NoArticleError
from sources.reading.isolation import warm_up
from sources.types import Document
from verifact.errors import UnreadableError, VeriFactError
from verifact.net import Reply
from verifact.net.background import in_background

logger = logging.getLogger(__name__)

MIN_EXTRACTION_SECONDS = 4.0
MAX_TEXT_CHARACTERS = 2_000_000
THIN_CHARACTERS = 200
"""A page with scripts and less text than this is probably a shell for them to fill."""


def read_url(url: str, *, fresh: bool = False) -> Document:
    """The page at `url`. With `fresh` it is fetched again even if it is cached.

    Raises PageGoneError, PageRefusedError, PageUnavailableError (a passing outage),
    UnreadableError (no article, or too large) or InvalidInputError (not an address).
    """
    url = normalise_url(url)
    try:
        return PageRequest(url, fresh=fresh).document()
    except VeriFactError as error:
        raise type(error)(f"{url} could not be read. {error.message}", field="url") from error


@dataclass
class PageRequest:
    """A page on its way. Only the thread that made the request touches the database."""

    url: str
    fresh: bool = False
    admits: Callable[[str], bool] = lambda url: True
    """Whether a redirect to an address may be followed."""
    _is_new: bool = field(default=False, init=False)
    _downloaded: threading.Event = field(default_factory=threading.Event, init=False)
    _future: Future[Document] = field(default_factory=Future, init=False)

    def __post_init__(self) -> None:
        if settings.VERIFACT_OFFLINE:
            refusal = PageRefusedError("Fetching is switched off (VERIFACT_OFFLINE).")
            self._future.set_exception(refusal)
        elif not self.fresh and (cached := cache.recall(self.url)):
            self._future.set_result(cached)
        else:
            warm_up()
            self._future = in_background(self._fetch)

    @property
    def is_done(self) -> bool:
        return self._future.done()

    def document(self) -> Document:
        """Waits for the page, and raises as `read_url` does."""
        try:
            document = self._future.result()
        except PageGoneError:
            cache.forget(self.url)
            raise
        if self._is_new:
            self._is_new = False
            cache.remember(self.url, document)
        return document

    def _fetch(self) -> Document:
        try:
            return self._download_and_read()
        except VeriFactError:
            raise
        except Exception as error:
            # Whatever a strange page provokes in a library must cost only that page.
            logger.exception("Reading a page at %s failed", host_of(self.url))
            raise UnreadableError(f"Reading it failed ({type(error).__name__}).") from error

    def _download_and_read(self) -> Document:
        download = Download(self.url, self.admits)
        reply = download.run()
        self._downloaded.set()
        document = _read(reply, max(download.deadline.left, MIN_EXTRACTION_SECONDS))
        if len(document.text) > MAX_TEXT_CHARACTERS:
            raise UnreadableError(f"It holds more than {MAX_TEXT_CHARACTERS:,} characters.")
        self._is_new = "no-store" not in reply.headers.get("cache-control", "").lower()
        return document


def as_they_arrive(requests: Iterable[PageRequest], patience: float) -> Iterator[PageRequest]:
    """Every page but those that are still downloading after `patience` seconds."""
    waiting = {request._future: request for request in requests}
    for _ in ("downloading", "extracting"):
        with suppress(TimeoutError):
            for future in as_completed(list(waiting), patience):
                yield waiting.pop(future)
        waiting = {f: request for f, request in waiting.items() if request._downloaded.is_set()}


def _read(reply: Reply, seconds: float) -> Document:
    media_type = reply.headers.get("content-type", "")
    may_render = (
        "html" in media_type.lower() and b"<script" in reply.content.lower() and can_render()
    )
    try:
        plain = read_document(reply.content, url=reply.url, media_type=media_type, seconds=seconds)
    except NoArticleError:
        if not may_render:
            raise
        return _read_rendered(reply, seconds)
    if not may_render or len(plain.text) >= THIN_CHARACTERS:
        return plain
    try:
        return max(plain, _read_rendered(reply, seconds), key=lambda each: len(each.text))
    except VeriFactError:
        return plain


def _read_rendered(reply: Reply, seconds: float) -> Document:
    charset = charset_of(reply.headers.get("content-type", ""))
    markup = render(reply.url, decode_html(reply.content, charset)).encode(errors="replace")
    if len(markup) > MAX_PAGE_BYTES:
        raise UnreadableError("Its scripts produced too large a page.")
    return read_document(markup, url=reply.url, media_type="text/html", seconds=seconds)
