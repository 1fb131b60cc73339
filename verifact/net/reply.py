"""A server's whole answer."""

import json
import time
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from email.utils import mktime_tz, parsedate_tz
from typing import Any

import httpx

from verifact.net.errors import UnreachableError

_REDIRECTS = {301, 302, 303, 307, 308}
_INFLATED_CHUNK = 65_536


@dataclass(frozen=True)
class Reply:
    url: str = field(repr=False)
    status: int
    headers: httpx.Headers = field(repr=False)
    content: bytes = field(repr=False)

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def location(self) -> str | None:
        """The whole address that this reply redirects to, if it does."""
        if self.status not in _REDIRECTS or "location" not in self.headers:
            return None
        try:
            return str(httpx.URL(self.url).join(self.headers["location"]))
        except (httpx.InvalidURL, ValueError):
            return None

    @property
    def retry_after(self) -> float | None:
        """Seconds to wait, whether the header gives a number or a date."""
        value = self.headers.get("retry-after", "").strip()
        if value.replace(".", "", 1).isdecimal():
            return float(value)
        try:
            moment = parsedate_tz(value)
            return max(mktime_tz(moment) - time.time(), 0.0) if moment else None
        except (ValueError, OverflowError):
            return None

    def json(self) -> Any:
        """Raises ValueError if the body is not JSON."""
        try:
            return json.loads(self.content)
        except RecursionError as error:
            raise ValueError("The JSON is nested too deeply.") from error


def inflate(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """Decompress in small pieces, so that the caller can stop before a bomb fills memory."""
    encoding = encoding.strip().lower()
    if encoding in {"br", "zstd", "compress"} or "," in encoding:
        raise UnreachableError("The reply is compressed in a way that was not asked for.")
    if encoding not in {"gzip", "x-gzip", "deflate"}:
        yield from chunks
        return
    inflater = None
    for chunk in chunks:
        # Some servers send deflate without the zlib header.
        is_bare = encoding == "deflate" and chunk[:1] != b"\x78"
        inflater = inflater or zlib.decompressobj(-15 if is_bare else 32 + 15)
        while piece := inflater.decompress(chunk, _INFLATED_CHUNK):
            yield piece
            chunk = inflater.unconsumed_tail
        if inflater.eof:
            return
    if inflater:
        raise zlib.error("the compressed body was cut short")
