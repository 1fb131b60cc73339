"""Why a request brought no reply. Messages name the host, never the query, which may hold a key."""

from verifact.errors import VeriFactError


class NetError(VeriFactError):
    code = "network"
    http_status = 502


class RefusedAddressError(NetError):
    """Not http or https, or not on the public internet."""

    code = "refused_address"
    http_status = 400


class TimedOutError(NetError):
    code = "timed_out"


class UnreachableError(NetError):
    code = "unreachable"


class ReplyTooLargeError(NetError):
    code = "reply_too_large"


class RedirectLoopError(NetError):
    code = "redirect_loop"
