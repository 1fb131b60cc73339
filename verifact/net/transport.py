"""Connections that go only where the guard permits and end at a deadline."""

import socket
import ssl
import time
from collections.abc import Callable, Sequence
from typing import Any

import httpcore

from verifact.net.background import in_background
from verifact.net.errors import RefusedAddressError, UnreachableError
from verifact.net.guard import Guard

Resolver = Callable[[str], Sequence[str]]

MAX_ADDRESSES_TRIED = 3


def resolve(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._ends_at = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._ends_at - time.monotonic(), 0.0)

    def timeout(self) -> float:
        """For the next blocking call. Raises TimeoutError if there is no time for one."""
        if not (left := self.left):
            raise TimeoutError
        return left


class GuardedBackend(httpcore.NetworkBackend):
    """Connects to the very address that was checked, so a second DNS answer changes nothing."""

    def __init__(
        self, guard: Guard, resolver: Resolver, network: httpcore.NetworkBackend, deadline: Deadline
    ) -> None:
        self._guard = guard
        self._resolver = resolver
        self._network = network
        self._deadline = deadline

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.NetworkStream:
        *others, last = self._permitted(host, port)[:MAX_ADDRESSES_TRIED]
        for address in others:
            try:
                return self._connect(address, port, self._deadline.timeout() / 3)
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return self._connect(last, port, self._deadline.timeout())

    def _permitted(self, host: str, port: int) -> list[str]:
        try:
            # The system's resolver takes no timeout.
            found = in_background(lambda: self._resolver(host)).result(self._deadline.timeout())
        except (socket.gaierror, UnicodeError) as error:
            raise UnreachableError(f"The name {host} could not be resolved.") from error
        permitted = [address for address in found if self._guard.permits(host, address, port)]
        if not permitted:
            raise RefusedAddressError(
                f"{host} is a private address, and is not listed in VERIFACT_FETCH_ALLOW."
            )
        return permitted

    def _connect(self, address: str, port: int, timeout: float) -> httpcore.NetworkStream:
        return _TimedStream(self._network.connect_tcp(address, port, timeout), self._deadline)


class _TimedStream(httpcore.NetworkStream):
    """Each read gets only the time that is left, so a server that drips gains nothing."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.timeout())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        for start in range(0, len(buffer), 16_384):
            self._stream.write(buffer[start : start + 16_384], self._deadline.timeout())

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, self._deadline.timeout())
        return _TimedStream(secured, self._deadline)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
