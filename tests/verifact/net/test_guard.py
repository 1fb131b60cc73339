"""The resolver and the network are both fakes here, so no connection is ever made."""

import socket
import threading

import httpcore
import pytest

from verifact.net import Client, RefusedAddressError, TimedOutError, UnreachableError
from verifact.net.guard import Exemption

PUBLIC = "93.184.216.34"
OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"


def redirect_to(url):
    return f"HTTP/1.1 302 Found\r\nLocation: {url}\r\nContent-Length: 0\r\n\r\n".encode()


class FakeNetwork(httpcore.NetworkBackend):
    def __init__(self, *replies):
        self.replies = list(replies)
        self.connected = []

    def connect_tcp(self, host, port, timeout=None):
        self.connected.append((host, port))
        if isinstance(reply := self.replies.pop(0), Exception):
            raise reply
        return httpcore.MockStream([reply])


def client(network, names, allow=()):
    return Client(resolver=lambda host: names.get(host, [host]), network=network, allow=allow)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.7.7", "100.64.0.1"),
        *("0.0.0.0", "224.0.0.1", "192.0.0.192", "255.255.255.255"),
        *("::1", "::", "fe80::1", "fc00::1", "fec0::1", "ff02::1", "::127.0.0.1"),
        *("::ffff:10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::"),
    ],
)
def test_a_name_that_resolves_to_a_private_address_is_refused(address):
    network = FakeNetwork()
    with pytest.raises(RefusedAddressError, match="VERIFACT_FETCH_ALLOW"):
        client(network, {"site.example": [address]}).get("http://site.example/")
    assert network.connected == []


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_only_the_public_address_that_was_checked_is_connected_to(address):
    network = FakeNetwork(OK)
    names = {"site.example": ["10.0.0.1", address]}
    assert client(network, names).get("https://site.example/").content == b"ok"
    assert network.connected == [(address, 443)]


def test_the_next_address_is_tried_when_one_is_down():
    network = FakeNetwork(httpcore.ConnectError("refused"), OK)
    names = {"site.example": ["2606:2800:220:1::1", PUBLIC]}
    assert client(network, names).get("http://site.example/").ok


@pytest.mark.parametrize(
    "target", ["http://10.0.0.1/", "http://inside.example/", "file:///notes", "ftp://site.example/"]
)
def test_every_redirect_is_checked(target):
    network = FakeNetwork(redirect_to(target))
    names = {"site.example": [PUBLIC], "inside.example": ["192.168.0.9"]}
    with pytest.raises(RefusedAddressError):
        client(network, names).get("http://site.example/", redirects=3)
    assert network.connected == [(PUBLIC, 80)]


def test_a_name_that_turns_private_is_caught_on_the_next_connection():
    answers = iter([[PUBLIC], ["10.0.0.1"]])
    network = FakeNetwork(redirect_to("/next"))
    with pytest.raises(RefusedAddressError):
        Client(resolver=lambda host: next(answers), network=network).get(
            "http://site.example/", redirects=1
        )
    assert network.connected == [(PUBLIC, 80)]


@pytest.mark.parametrize(
    ("entry", "is_allowed"),
    [
        ("wiki.internal", True),
        ("WIKI.internal:8080", True),
        ("http://wiki.internal:8080/start", True),
        ("10.0.0.0/8", True),
        ("10.0.0.7", True),
        ("10.0.0.7:8080", True),
        ("wiki.internal:80", False),
        ("internal", False),
        ("10.0.0.8", False),
        ("[::1]:8080", False),
    ],
)
def test_the_operator_can_allow_private_hosts(entry, is_allowed):
    network = FakeNetwork(OK)
    allowing = client(network, {"wiki.internal": ["10.0.0.7"]}, [entry])
    if is_allowed:
        assert allowing.get("http://wiki.internal:8080/").ok
    else:
        with pytest.raises(RefusedAddressError):
            allowing.get("http://wiki.internal:8080/")


@pytest.mark.parametrize("entry", ["10.0.0.0/40", "two words", "host:port", "10.0.0", "*"])
def test_a_malformed_exemption_is_an_error(entry):
    with pytest.raises(ValueError):
        Exemption.parse(entry)


@pytest.mark.parametrize("url", ["", "http://", "gopher://a.example", "http://a.example:99999/"])
def test_malformed_addresses_are_refused(url):
    with pytest.raises(RefusedAddressError):
        client(FakeNetwork(), {}).get(url)


def test_the_deadline_covers_dns():
    released = threading.Event()
    with pytest.raises(TimedOutError):
        Client(resolver=lambda host: released.wait(), network=FakeNetwork()).get(
            "http://site.example/", seconds=0.05
        )
    released.set()


def test_an_unknown_name_is_unreachable_and_its_query_is_not_shown():
    def resolver(host):
        raise socket.gaierror

    with pytest.raises(UnreachableError) as caught:
        Client(resolver=resolver, network=FakeNetwork()).get("http://site.example/?key=secret")
    assert "secret" not in caught.value.message
