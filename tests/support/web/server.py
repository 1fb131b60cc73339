"""A loopback HTTP server that can misbehave in the ways that real ones do."""

import json
import threading
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from enum import Enum, auto
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit


class Fault(Enum):
    HANG = auto()
    """Accepts the request and never answers."""
    DRIP = auto()
    """Sends the body a byte at a time, for ever."""
    DRIP_HEADERS = auto()
    HUGE = auto()
    """Sends text without end."""
    BOMB = auto()
    """Sends gzip without end, each kilobyte of which inflates to a megabyte."""
    LOOP = auto()
    """Redirects to itself."""
    CUT = auto()
    """Hangs up halfway through the body."""


@dataclass
class Answer:
    status: int = 200
    body: bytes | str = b""
    json: Any = None
    media_type: str = "text/html"
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0.0
    fault: Fault | None = None


@dataclass(frozen=True)
class Request:
    method: str
    url: str
    """Without the query."""
    path: str
    params: dict[str, str]
    headers: Message
    body: bytes
    at: float

    def json(self):
        return json.loads(self.body)


class Host(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, number, respond):
        super().__init__((f"127.0.0.{number}", 0), _Handler)
        self.respond = respond
        self.closing = threading.Event()
        self.url = "http://{}:{}".format(*self.server_address)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_bind(self):
        # HTTPServer's own would ask DNS for the name of the address.
        TCPServer.server_bind(self)

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def _serve(self):
        parts = urlsplit(self.path)
        request = Request(
            method=self.command,
            url=self.server.url + parts.path,
            path=unquote(parts.path),
            params=dict(parse_qsl(parts.query)),
            headers=self.headers,
            body=self.rfile.read(int(self.headers.get("Content-Length", 0))),
            at=time.monotonic(),
        )
        answer = self.server.respond(self.server, request)
        if not self.server.closing.wait(None if answer.fault is Fault.HANG else answer.delay):
            with suppress(OSError):
                self._send(answer)

    do_GET = do_POST = do_PUT = do_DELETE = _serve  # noqa: N815

    def _send(self, answer):
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        headers = {"Content-Type": answer.media_type}
        if answer.json is not None:
            body, headers["Content-Type"] = json.dumps(answer.json).encode(), "application/json"
        headers |= answer.headers
        match answer.fault:
            case Fault.LOOP:
                self._head(302, {"Location": self.path, "Content-Length": "0"})
            case Fault.DRIP_HEADERS:
                self.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
                self._repeat(lambda: b"x", pause=0.05)
            case Fault.DRIP:
                self._head(answer.status, headers)
                self._repeat(lambda: b" ", pause=0.05)
            case Fault.HUGE:
                self._head(answer.status, headers)
                self._repeat(lambda: b"<p>More of the same.</p>" * 10_000)
            case Fault.BOMB:
                self._head(answer.status, headers | {"Content-Encoding": "gzip"})
                packer = zlib.compressobj(wbits=31)
                self._repeat(
                    lambda: packer.compress(b" " * 2**20) + packer.flush(zlib.Z_SYNC_FLUSH)
                )
            case _:
                self._head(answer.status, headers | {"Content-Length": str(len(body))})
                self.wfile.write(body[: len(body) // 2] if answer.fault is Fault.CUT else body)

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def _repeat(self, chunk, pause=0.0):
        while not self.server.closing.wait(pause):
            self.wfile.write(chunk())
