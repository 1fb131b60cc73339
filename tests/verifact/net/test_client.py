import gzip
import time
import zlib
from email.utils import formatdate

import pytest

from tests.support.web import Answer, Fault
from verifact.net import (
    Client,
    RedirectLoopError,
    ReplyTooLargeError,
    TimedOutError,
    UnreachableError,
)

client = Client(allow=["127.0.0.0/24"])
TEXT = b"A line of text. " * 20_000


def test_a_post_sends_its_exact_bytes_and_follows_no_redirect(web):
    url = web.route("POST", "/hook", Answer(307, headers={"Location": "/other"}))
    reply = client.post(url, content=b'{"a": 1}\xff', headers={"X-Id": "7"}, redirects=3)
    (request,) = web.requests
    assert (reply.status, request.body, request.headers["X-Id"]) == (307, b'{"a": 1}\xff', "7")


def test_headers_do_not_follow_a_redirect_to_another_site(web):
    away = web.route("GET", "/end", Answer(json={"a": 1}), host=2)
    web.route("GET", "/middle", Answer(301, headers={"Location": away}))
    start = web.route("GET", "/start", Answer(302, headers={"Location": "middle"}))
    reply = client.get(start, headers={"Authorization": "key"}, redirects=2)
    assert (reply.url, reply.json()) == (away, {"a": 1})
    assert [request.headers["Authorization"] for request in web.requests] == ["key", "key", None]


@pytest.mark.parametrize(
    ("fault", "error", "seconds"),
    [
        (Fault.HANG, TimedOutError, 0.2),
        (Fault.DRIP, TimedOutError, 0.2),
        (Fault.DRIP_HEADERS, TimedOutError, 0.2),
        (Fault.HUGE, ReplyTooLargeError, 30),
        (Fault.BOMB, ReplyTooLargeError, 30),
        (Fault.LOOP, RedirectLoopError, 30),
        (Fault.CUT, UnreachableError, 30),
    ],
)
def test_each_fault_ends_in_its_error(web, fault, error, seconds):
    url = web.route("GET", "/", Answer(body=TEXT, fault=fault))
    with pytest.raises(error):
        client.get(url, seconds=seconds, redirects=3, max_bytes=1_000_000)


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("gzip", gzip.compress(TEXT)),
        ("deflate", zlib.compress(TEXT)),
        ("deflate", zlib.compress(TEXT, wbits=-15)),
        ("identity", TEXT),
    ],
    ids=["gzip", "deflate", "bare deflate", "identity"],
)
def test_bodies_are_decompressed(web, encoding, body):
    url = web.route("GET", "/", Answer(body=body, headers={"Content-Encoding": encoding}))
    assert client.get(url).content == TEXT
    assert client.get(url, max_bytes=10, truncate=True).content == TEXT[:10]


def test_half_of_a_compressed_body_is_not_taken_for_the_whole(web):
    answer = Answer(body=gzip.compress(TEXT)[:200], headers={"Content-Encoding": "gzip"})
    with pytest.raises(UnreachableError):
        client.get(web.route("GET", "/", answer))


def test_retry_after_is_a_number_or_a_date(web):
    def told(value):
        url = web.route("GET", "/", Answer(429, headers={"Retry-After": value}))
        return client.get(url).retry_after

    assert told("7") == 7
    assert 60 < told(formatdate(time.time() + 120, usegmt=True)) <= 120
    assert told("soon") is None
