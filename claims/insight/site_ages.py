"""Learn the ages of unrated sites in the background, so that no check waits for RDAP."""

from django.utils import timezone

from claims.models import Citation
from sources.models import DomainAge
from sources.ratings import domain_age

RECENT_CITATIONS = 2_000
DOMAINS_AT_ONCE = 20


def learn_cited_ages() -> None:
    if not domain_age.is_on():
        return
    recent = Citation.objects.order_by("-id").values_list("domain", "credibility")
    unrated = {domain for domain, rating in recent[:RECENT_CITATIONS] if rating.get("score")}
    known = DomainAge.objects.filter(expires_at__gt=timezone.now(), domain__in=unrated)
    for domain in sorted(unrated - {age.domain for age in known})[:DOMAINS_AT_ONCE]:
        domain_age.learn_age(domain)
