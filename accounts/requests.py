"""Who sent a request."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest

from accounts.models import Actor, Channel, User


def actor_of(request: HttpRequest, channel: Channel = Channel.PAGE) -> Actor:
    return Actor(channel, user=request.user if isinstance(request.user, User) else None)


def client_address(request: HttpRequest) -> str:
    """The caller's address, for rate limits. Only entries that our own proxies added count."""
    forwarded = [hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",")]
    hops = [*filter(None, forwarded), request.META.get("REMOTE_ADDR", "")]
    address = hops[max(0, len(hops) - 1 - settings.VERIFACT_TRUSTED_PROXIES)]
    try:
        version_6 = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One subscriber holds a whole /64.
    return str(version_6.ipv4_mapped or ipaddress.IPv6Network((version_6, 64), strict=False)[0])
