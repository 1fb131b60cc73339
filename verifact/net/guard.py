"""Which addresses may be connected to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import urlsplit

Address = IPv4Address | IPv6Address

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Python counts these as global: IETF protocol assignments, and Azure's host agent.
_NOT_PUBLIC = (IPv4Network("192.0.0.0/24"), IPv4Network("168.63.129.16/32"))
_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")


def is_public(address: Address) -> bool:
    if isinstance(address, IPv4Address):
        special = address.is_multicast or any(address in network for network in _NOT_PUBLIC)
        return address.is_global and not special
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if carried := address.ipv4_mapped or address.sixtofour:
        return is_public(carried)
    return address.is_global and address in _GLOBAL_UNICAST


@dataclass(frozen=True)
class Exemption:
    """A host or range that the operator allows although it is private."""

    place: str | IPv4Network | IPv6Network
    port: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Exemption":
        """From a name, an address or a URL, with or without a port, or from a CIDR range."""
        try:
            return cls(ip_network(text, strict=False))
        except ValueError:
            parts = urlsplit(text if "://" in text else f"//{text}")
        host = (parts.hostname or "").rstrip(".")
        if parts.path.strip("/") and "://" not in text:
            raise ValueError(f"{text} is not a valid range")
        if ":" in host or re.fullmatch(r"[\d.]+", host):
            return cls(ip_network(host), parts.port)
        if not _NAME.fullmatch(host := host.encode("idna").decode()):
            raise ValueError(f"{text} names no host")
        return cls(host, parts.port)

    def covers(self, host: str, address: Address, port: int) -> bool:
        matches = host == self.place if isinstance(self.place, str) else address in self.place
        return matches and self.port in (None, port)


class Guard:
    def __init__(self, allow: Iterable[str] = ()) -> None:
        self._exemptions = [Exemption.parse(entry) for entry in allow]

    def permits(self, host: str, resolved: str, port: int) -> bool:
        """Whether `host` may be reached at `resolved`, one of the addresses that DNS gave."""
        address = ip_address(resolved)
        name = host.lower().rstrip(".")
        return is_public(address) or any(e.covers(name, address, port) for e in self._exemptions)
