"""How much the page at an address counts."""

from urllib.parse import urlsplit

from sources.addresses import host_of, registrable_domain, unwrap_archive
from sources.models import Publisher, Tier
from sources.types import Credibility, Flag

MAX_PATH_DEPTH = 4


def credibility_of(url: str) -> Credibility:
    """The rating of the most specific matching publisher. Unknown means unrated."""
    url = unwrap_archive(url)
    host = host_of(url)
    patterns = _patterns(host, urlsplit(url).path) if host else []
    found = {p.pattern: p for p in Publisher.objects.filter(pattern__in=patterns).select_related()}
    publisher = next((found[pattern] for pattern in patterns if pattern in found), None)
    domain = registrable_domain(host)
    if publisher is None:
        unrated = Tier.objects.get(slug=Tier.UNRATED)
        return Credibility(domain, domain, unrated.name, unrated.weight)
    return Credibility(
        publisher=domain if publisher.pattern.startswith(".") else publisher.name,
        domain=domain,
        tier=publisher.tier.name,
        weight=publisher.tier.weight,
        owner_group=publisher.owner_group,
        flags=frozenset(map(Flag, publisher.flags)),
        publisher_id=publisher.pk,
    )


def _patterns(host: str, path: str) -> list[str]:
    """Every pattern that would match, the most specific first."""
    labels = host.split(".")
    hosts = [".".join(labels[first:]) for first in range(len(labels))]
    steps = [step for step in path.lower().split("/") if step][:MAX_PATH_DEPTH]
    paths = ["/".join(["", *steps[:depth]]) for depth in range(len(steps), -1, -1)]
    return [name + path for name in hosts for path in paths] + [f".{name}" for name in hosts[1:]]
