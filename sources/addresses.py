"""Web addresses: which page, host and domain one stands for."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urlsplit, urlunsplit

import idna

from verifact.errors import InvalidInputError

if TYPE_CHECKING:
    import tldextract

_WAYBACK = re.compile(r"https?://web\.archive\.org/web/\d{1,14}[a-z_]{0,3}/(.+)", re.IGNORECASE)
_SCHEME = re.compile(r"(https?):/+", re.IGNORECASE)
_TRACKING = re.compile(
    r"(utm_\w+|fbclid|gclid|dclid|msclkid|yclid|igshid|mc_[ce]id|_ga|ref_src|ocid|cmpid|smid)(=|$)",
    re.IGNORECASE,
)
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:.]+")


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
        host = host.rstrip(".")
        # The same rules as the HTTP client's: the standard library's would turn ß into ss.
        return host if host.isascii() else idna.encode(host, uts46=True).decode()
    except ValueError:
        return ""


def is_web_address(url: str) -> bool:
    return url.lower().startswith(("http://", "https://")) and bool(host_of(url))


def normalise_url(url: str, *, keep_tracking: bool = False) -> str:
    """The same page's address, without fragment, password, default port or tracking parameters."""
    url = url.strip()
    refusal = InvalidInputError(
        "That is not a web address. It must start with http:// or https:// and name a host.",
        field="url",
    )
    if not is_web_address(url) or not _HOST.fullmatch(host := host_of(url)):
        raise refusal
    before_query, mark, rest = url.partition("?")
    try:
        parts = urlsplit(before_query.replace("\\", "/") + mark + rest)
        port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
        pairs = filter(None, parts.query.split("&"))
        query = "&".join(pair for pair in pairs if keep_tracking or not _TRACKING.match(pair))
        path, query = (quote(each, safe="%/:@!$&'()*+,;=?[]") for each in (parts.path, query))
    except ValueError as error:
        raise refusal from error
    place = f"[{host}]" if ":" in host else host
    return urlunsplit((parts.scheme, place + port, path or "/", query, ""))


def page_key(url: str) -> str:
    """Equal for addresses of one page: http or https, with or without www, live or archived."""
    try:
        parts = urlsplit(normalise_url(unwrap_archive(url.strip())))
    except InvalidInputError:
        return url
    place = re.sub(r"^(www|m|amp)\.(?=.+\.)", "", parts.netloc)
    path = unquote(parts.path, errors="backslashreplace").rstrip("/").removesuffix("/amp")
    query = "&".join(sorted(parts.query.split("&")))
    return f"{place}{path}?{query}" if query else place + path


def domain_pattern(text: str) -> str:
    """A domain for an allow or block list, however it was typed."""
    bare = text.strip().removeprefix("*").removeprefix(".")
    host = host_of(bare if "://" in bare else f"http://{bare}")
    if not _HOST.fullmatch(host):
        raise InvalidInputError(f"{text[:100]!r} is not a domain, such as example.org.")
    return host.removeprefix("www.")


def is_within(url: str, domains: Iterable[str]) -> bool:
    """Whether the page's publisher is one of `domains` or a subdomain of one."""
    host = host_of(unwrap_archive(url))
    return any(f".{host}".endswith(f".{domain_pattern(domain)}") for domain in domains)


def registrable_domain(host: str) -> str:
    """The part of a host that one owner controls, by the public suffix list."""
    return _suffix_list()(host).top_domain_under_public_suffix or host


@cache
def _suffix_list() -> "tldextract.TLDExtract":
    import tldextract

    # The bundled list only: nothing is fetched. Private suffixes keep blogs of one host apart.
    return tldextract.TLDExtract(
        suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True
    )
