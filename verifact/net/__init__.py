"""The guarded HTTP client that every outgoing request goes through."""

from verifact.net.client import MEGABYTE, Client
from verifact.net.errors import (
    NetError,
    RedirectLoopError,
    RefusedAddressError,
    ReplyTooLargeError,
    TimedOutError,
    UnreachableError,
)
from verifact.net.reply import Reply

__all__ = [
    "MEGABYTE",
    "Client",
    "NetError",
    "RedirectLoopError",
    "RefusedAddressError",
    "Reply",
    "ReplyTooLargeError",
    "TimedOutError",
    "UnreachableError",
]
