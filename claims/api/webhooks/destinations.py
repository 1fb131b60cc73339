"""Where webhooks may go. The guarded client has the last word, when it connects."""

from contextlib import suppress
from ipaddress import ip_address

import httpx
from django.conf import settings

from verifact.errors import InvalidInputError
from verifact.net import RefusedAddressError
from verifact.net.guard import Address, Exemption, is_public


def check_destination(url: str) -> None:
    """Refuse at once what could never be sent to. No name is looked up."""
    try:
        target = httpx.URL(url)
        is_valid = target.scheme in {"http", "https"} and target.host and 0 < _port(target) < 2**16
    except (httpx.InvalidURL, ValueError):
        is_valid = False
    if not is_valid or " " in url or target.userinfo:
        raise InvalidInputError(
            "The URL must start with https:// or http://, name a host and hold no password.",
            field="url",
        )
    address = _address(target)
    if address and not is_public(address) and not is_allowed_by_name(url):
        raise RefusedAddressError(f"{target.host} is not on the public internet.", field="url")


def is_allowed_by_name(url: str) -> bool:
    """Whether VERIFACT_FETCH_ALLOW names this host, as it is written."""
    target = httpx.URL(url)
    address = _address(target) or ip_address(0)
    exemptions = map(Exemption.parse, settings.VERIFACT_FETCH_ALLOW)
    return any(each.covers(target.host, address, _port(target)) for each in exemptions)


def _address(target: httpx.URL) -> Address | None:
    with suppress(ValueError):
        return ip_address("127.0.0.1" if target.host == "localhost" else target.host)
    return None


def _port(target: httpx.URL) -> int:
    return {"https": 443}.get(target.scheme, 80) if target.port is None else target.port
