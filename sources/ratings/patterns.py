"""A pattern names a domain, a subdomain, a suffix (.gov) or a path (example.org/opinion)."""

import posixpath
from urllib.parse import unquote, urlsplit

from sources.addresses import domain_pattern, host_of, registrable_domain, unwrap_archive
from verifact.errors import InvalidInputError

MAX_PATH_DEPTH = 4
MAX_LENGTH = 255


def clean_pattern(text: str) -> str:
    """The stored form of a pattern, however it was typed."""
    text = text.strip().lower().removeprefix("*")
    place, _, path = text.split("://")[-1].partition("/")
    host, steps = domain_pattern(place), _steps(path.partition("?")[0].partition("#")[0])
    is_suffix = text.startswith(".")
    if not is_suffix and "." not in host:
        raise InvalidInputError(f"{text[:100]!r} is not a domain. For a suffix, write .{host}")
    if is_suffix and steps:
        raise InvalidInputError(f"{text[:100]!r} is a suffix, which cannot have a path.")
    pattern = f".{host}" if is_suffix else "/".join([host, *steps])
    if len(steps) > MAX_PATH_DEPTH or len(pattern) > MAX_LENGTH:
        raise InvalidInputError(
            f"{text[:100]!r} is over {MAX_PATH_DEPTH} path steps or {MAX_LENGTH} characters."
        )
    return pattern


def patterns_for(url: str) -> list[str]:
    """Every pattern that matches the address, the most specific first."""
    url = unwrap_archive(url)
    if not (host := host_of(url)) or len(host) > MAX_LENGTH:
        return []
    labels = host.split(".")
    hosts = [".".join(labels[first:]) for first in range(len(labels))]
    # A domain's rating stops at the public suffix: a host's customers are not the host.
    owned = hosts[: len(labels) - registrable_domain(host).count(".")]
    owned += [name for name in hosts if f"www.{name}" == owned[-1]]
    steps = _steps(urlsplit(url.replace("\\", "/")).path)[:MAX_PATH_DEPTH]
    paths = ["/".join(["", *steps[:depth]]) for depth in range(len(steps), -1, -1)]
    return [name + path for name in owned for path in paths] + [f".{name}" for name in hosts[1:]]


def _steps(path: str) -> list[str]:
    plain = posixpath.normpath("/" + unquote(path).replace("\x00", "").lower())
    return [step for step in plain.split("/") if step]
