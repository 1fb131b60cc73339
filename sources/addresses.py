"""Web addresses: which page, host and domain one stands for."""

import re
from functools import cache
from urllib.parse import urlsplit

import tldextract

_WAYBACK = re.compile(r"https?://web\.archive\.org/web/\d{1,14}[a-z_]{0,3}/(.+)", re.IGNORECASE)
_SCHEME = re.compile(r"(https?):/+", re.IGNORECASE)


def unwrap_archive(url: str) -> str:
    """The address that a Wayback Machine copy was taken from; any other address as it is."""
    while wrapped := _WAYBACK.fullmatch(url):
        scheme = _SCHEME.match(inner := wrapped[1])
        url = f"{scheme[1]}://{inner[scheme.end() :]}" if scheme else f"http://{inner}"
    return url


def host_of(url: str) -> str:
    """The host in lower case and punycode, or "" if there is none."""
    try:
        # Browsers read a backslash as a slash, so `a.example\@b.example` is a.example.
        host = urlsplit(url.replace("\\", "/")).hostname or ""
        return host.rstrip(".").encode("idna").decode()
    except ValueError:
        return ""


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and bool(host_of(url))


def registrable_domain(host: str) -> str:
    """The part of a host that one owner controls, by the public suffix list."""
    return _suffix_list()(host).top_domain_under_public_suffix or host


@cache
def _suffix_list() -> tldextract.TLDExtract:
    # The bundled list only: nothing is fetched. Private suffixes keep blogs of one host apart.
    return tldextract.TLDExtract(
        suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True
    )
