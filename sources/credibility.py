"""How much the page at an address counts."""

from collections import defaultdict
from collections.abc import Iterable

from sources.addresses import host_of, registrable_domain, unwrap_archive
from sources.models import DomainAge, ListedRating, Publisher, Tier
from sources.ratings.patterns import patterns_for
from sources.ratings.presets import with_bonus
from sources.ratings.unrated import score_site
from sources.types import Credibility, Document, Flag


def credibility_of(url: str, page: Document | None = None) -> Credibility:
    """The rating of the most specific matching publisher, or else the site's score."""
    return RatingBook(only_for=[url]).credibility_of(url, page)


class RatingBook:
    """The lists as they stand now, held in memory."""

    def __init__(self, only_for: Iterable[str] | None = None) -> None:
        publishers = Publisher.objects.select_related("tier").order_by()
        listed, ages = ListedRating.objects.all(), DomainAge.objects.all()
        if only_for is not None:
            patterns = {pattern for url in only_for for pattern in patterns_for(url)}
            publishers = publishers.filter(pattern__in=patterns)
            listed, ages = listed.filter(pattern__in=patterns), ages.filter(domain__in=patterns)
        self._publishers = {publisher.pattern: publisher for publisher in publishers}
        self._unrated = Tier.objects.get(slug=Tier.UNRATED)
        self._ages = dict(ages.values_list("domain", "registered_on"))
        self._listed: dict[str, list[ListedRating]] = defaultdict(list)
        for rating in listed:
            self._listed[rating.pattern].append(rating)

    def credibility_of(self, url: str, page: Document | None = None) -> Credibility:
        patterns = patterns_for(url)
        domain = registrable_domain(host_of(unwrap_archive(url)))[:255]
        publisher = next(filter(None, map(self._publishers.get, patterns)), None)
        if publisher is None:
            return self._scored(domain, patterns, page)
        rated = Credibility(
            publisher=domain if publisher.pattern.startswith(".") else publisher.name,
            domain=domain,
            tier=publisher.tier.name,
            weight=publisher.tier.weight,
            owner_group=publisher.owner_group,
            flags=frozenset(map(Flag, publisher.flags)),
            publisher_id=publisher.pk,
        )
        return with_bonus(rated, url)

    def _scored(self, domain: str, patterns: list[str], page: Document | None) -> Credibility:
        if not domain:
            return Credibility(tier=self._unrated.name, weight=self._unrated.weight)
        # The most specific entry of each list is the one that stays.
        listed = {r.list_name: r for p in reversed(patterns) for r in self._listed.get(p, ())}
        score = score_site(
            listed={name: rating.score for name, rating in listed.items()},
            registered_on=self._ages.get(domain),
            page=page,
        )
        is_satire = any(rating.is_satire for rating in listed.values())
        return Credibility(
            publisher=domain,
            domain=domain,
            tier=self._unrated.name,
            weight=0.0 if is_satire else round(self._unrated.weight * score.weight_factor, 3),
            flags=frozenset({Flag.SATIRE} if is_satire else ()),
            score=score.value,
            reasons=score.reasons,
        )
