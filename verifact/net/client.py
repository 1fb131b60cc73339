"""The one HTTP client."""

import ssl
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import httpcore
import httpx

from verifact import __version__
from verifact.net.errors import (
    RedirectLoopError,
    RefusedAddressError,
    ReplyTooLargeError,
    TimedOutError,
    UnreachableError,
)
from verifact.net.guard import Guard
from verifact.net.reply import Reply, inflate
from verifact.net.transport import Deadline, GuardedBackend, Resolver, resolve

MEGABYTE = 1024 * 1024


class Client:
    """Thread-safe. It keeps no cookies, never retries, and ignores proxy variables.

    `allow` lists the private hosts, addresses and ranges that may be reached all the same.
    """

    def __init__(
        self,
        *,
        user_agent: str = f"VeriFact/{__version__}",
        allow: Iterable[str] = (),
        resolver: Resolver = resolve,
        network: httpcore.NetworkBackend | None = None,
    ) -> None:
        self._headers = {"User-Agent": user_agent, "Accept-Encoding": "gzip, deflate"}
        self._guard = Guard(allow)
        self._resolver = resolver
        self._network = network or httpcore.SyncBackend()

    def get(self, url: str, **options: Any) -> Reply:
        return self.request("GET", url, **options)

    def post(self, url: str, **options: Any) -> Reply:
        return self.request("POST", url, **options)

    def request(
        self,
        method: str,
        url: str,
        *,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        content: bytes | None = None,
        json: Any = None,
        seconds: float = 8.0,
        max_bytes: int = 10 * MEGABYTE,
        truncate: bool = False,
        redirects: int = 0,
    ) -> Reply:
        """Any HTTP status is a Reply; everything else raises a NetError.

        `seconds` covers DNS, redirects and the whole body. `max_bytes` counts the body after
        decompression; with `truncate` the rest is dropped instead of refused. A GET follows up to
        `redirects` redirects, and `headers` go only to the first origin.
        """
        deadline = Deadline(seconds)
        request = first = self._build(
            method, url, headers, params=params, content=content, json=json
        )
        for _ in range(redirects + 1):
            reply = self._send(request, deadline, max_bytes, truncate)
            if not redirects or method != "GET" or reply.location is None:
                return reply
            is_same_origin = reply.location.startswith(str(first.url.join("/")))
            request = self._build("GET", reply.location, headers if is_same_origin else None)
        raise RedirectLoopError(f"{first.url.host} redirected more than {redirects} times.")

    def _build(
        self, method: str, url: str, headers: Mapping[str, str] | None, **body: Any
    ) -> httpx.Request:
        try:
            merged = httpx.Headers(self._headers)
            merged.update(headers)
            request = httpx.Request(method, url, headers=merged, **body)
            target = request.url
            is_valid = bool(target.host) and 0 < (target.port or 80) < 65_536
        except (httpx.InvalidURL, ValueError) as error:
            raise RefusedAddressError("The address or a header is malformed.") from error
        if target.scheme not in {"http", "https"} or not is_valid:
            raise RefusedAddressError("Only http and https addresses can be fetched.")
        return request

    def _send(
        self, request: httpx.Request, deadline: Deadline, max_bytes: int, truncate: bool
    ) -> Reply:
        url = request.url
        target = httpcore.URL(
            scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path
        )
        backend = GuardedBackend(self._guard, self._resolver, self._network, deadline)
        tls = _tls() if url.scheme == "https" else None
        try:
            with (
                httpcore.ConnectionPool(ssl_context=tls, network_backend=backend) as pool,
                pool.stream(
                    request.method,
                    target,
                    headers=request.headers.raw,
                    content=request.read() or None,
                ) as response,
            ):
                headers = httpx.Headers(response.headers)
                chunks = inflate(response.iter_stream(), headers.get("content-encoding", ""))
                body = _take(chunks, max_bytes + 1)
        except (TimeoutError, httpcore.TimeoutException) as error:
            raise TimedOutError(f"{url.host} did not finish answering in time.") from error
        except httpcore.ConnectError as error:
            raise UnreachableError(f"{url.host} could not be reached: {error}.") from error
        except (httpcore.NetworkError, httpcore.ProtocolError, OSError, zlib.error) as error:
            raise UnreachableError(f"{url.host} broke off or garbled its answer.") from error
        if len(body) > max_bytes and not truncate:
            raise ReplyTooLargeError(f"{url.host} sent more than {max_bytes / MEGABYTE:.3g} MB.")
        return Reply(str(url), response.status, headers, body[:max_bytes])


def _take(chunks: Iterable[bytes], enough: int) -> bytes:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) >= enough:
            break
    return bytes(body)


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
