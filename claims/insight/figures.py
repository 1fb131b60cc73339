"""The desk's figures. Each says how many cases it rests on."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise

import numpy as np
from django.db.models import Count, F, Min, Q, Sum
from django.utils import timezone

from accounts.models import OPERATOR
from claims.editorial.models import BlindDecision, Revision, Ticket
from claims.models import Check, Claim, EditorialStatus, Event
from claims.publishing.models import Feedback
from sources.search.models import ProviderUsage

WEEKS = 12
DAYS = 14
CONFIDENCE_BANDS = (0, 0.5, 0.7, 0.85, 1.0)
AGE_BANDS = {"Under a day": 1, "1–3 days": 3, "3–7 days": 7, "1–4 weeks": 28, "Older": 100_000}


@dataclass(frozen=True)
class Point:
    label: str
    value: float | None
    """None when there were no cases."""
    cases: int


def backlog_by_age() -> list[Point]:
    edges = [timezone.now() - timedelta(days=days) for days in (0, *AGE_BANDS.values())]
    waiting = Ticket.objects.visible_to(OPERATOR).filter(is_open=True)
    counts = [
        waiting.filter(entered_at__lte=new, entered_at__gt=old).count()
        for new, old in pairwise(edges)
    ]
    return [Point(label, count, count) for label, count in zip(AGE_BANDS, counts, strict=True)]


def hours_to_publish() -> list[tuple[datetime, float]]:
    """When each recent check was first published, and how long after it came in."""
    first = Event.objects.filter(kind=Event.Kind.PUBLISHED).values_list(
        "claim__created_at", "claim"
    )
    rows = first.annotate(at=Min("created_at")).filter(at__gte=_start())
    return [(at, (at - entered).total_seconds() / 3600) for entered, _, at in rows]


def overrides() -> list[tuple[datetime, float]]:
    """For each recent approval, 1 if its rating went against the suggestion and 0 if not."""
    approved = Revision.objects.filter(approved_at__gte=_start()).exclude(verdict=None)
    rows = approved.values_list("approved_at", "rating__label", "verdict__label")
    return [(at, float(chosen != suggested)) for at, chosen, suggested in rows if at]


def corrections() -> Point:
    published = Claim.objects.filter(events__kind=Event.Kind.PUBLISHED).distinct()
    mended = Event.objects.filter(kind__in=[Event.Kind.CORRECTED, Event.Kind.RETRACTED])
    changed, cases = published.filter(pk__in=mended.values("claim")).count(), published.count()
    return Point("Changed after publishing", changed / cases if cases else None, cases)


def hours_to_answer_appeals() -> list[float]:
    answered = Feedback.objects.filter(kind=Feedback.Kind.APPEAL, answered_at__gte=_start())
    times = answered.values_list("created_at", "answered_at")
    return [(ended - began).total_seconds() / 3600 for began, ended in times if ended]


def searches_a_check() -> Point:
    since = timezone.now() - timedelta(days=DAYS)
    checks = Check.objects.visible_to(OPERATOR).filter(finished_at__gte=since).count()
    calls = ProviderUsage.objects.filter(day__gte=since.date()).aggregate(n=Sum("calls"))["n"] or 0
    return Point("Provider calls a check", calls / checks if checks else None, checks)


def provider_use(column: str) -> list[Point]:
    """The daily sum of `calls` or `failures`."""
    days = [timezone.now().date() - timedelta(days=back) for back in reversed(range(DAYS))]
    usage = ProviderUsage.objects.filter(day__gte=days[0]).order_by().values_list("day")
    sums = dict(usage.annotate(Sum(column)))
    return [Point(_short(day), sums.get(day, 0), sums.get(day, 0)) for day in days]


def provider_totals() -> list[tuple[str, int, int, int]]:
    usage = ProviderUsage.objects.filter(day__gt=timezone.now().date() - timedelta(days=DAYS))
    rows = usage.order_by("provider").values_list("provider")
    return list(rows.annotate(Sum("calls"), Sum("failures"), Sum("cache_hits")))


def failed_checks() -> list[tuple[str, int]]:
    ended = Check.objects.visible_to(OPERATOR).filter(finished_at__gte=_start())
    failed = ended.filter(status=Check.Status.FAILED)
    return Counter(dict(failed.values_list("error_code").annotate(Count("pk")))).most_common()


def blind_agreement() -> list[Point]:
    """How often people, deciding unaided, agreed with a suggestion of each confidence."""
    points = []
    for low, high in pairwise(CONFIDENCE_BANDS):
        band = BlindDecision.objects.filter(verdict__confidence__gte=low)
        band = band if high == 1 else band.filter(verdict__confidence__lt=high)
        found = band.aggregate(cases=Count("pk"), agreed=Count("pk", Q(label=F("verdict__label"))))
        share = found["agreed"] / found["cases"] if found["cases"] else None
        points.append(Point(f"{low:.0%}–{high:.0%}", share, found["cases"]))
    return points


def coverage_by_claimant(most: int = 10) -> list[tuple[str, int, int]]:
    """Each speaker's claims, and how many of them were published."""
    speakers = (
        Claim.objects.visible_to(OPERATOR)
        .exclude(speaker="")
        .filter(merged_into=None)
        .values_list("speaker")
    )
    published = Count("pk", Q(editorial_status=EditorialStatus.PUBLISHED))
    return list(speakers.annotate(claims=Count("pk"), out=published).order_by("-claims")[:most])


def quantile(label: str, values: list[float], share: float) -> Point:
    return Point(label, float(np.quantile(values, share)) if values else None, len(values))


def mean(label: str, values: list[float]) -> Point:
    return Point(label, float(np.mean(values)) if values else None, len(values))


def by_week(cases: Iterable[tuple[datetime, float]]) -> dict[str, list[float]]:
    """Under the date of each week's Monday, the oldest first."""
    weeks = defaultdict(list)
    for at, value in cases:
        weeks[_monday(timezone.localdate(at))].append(value)
    mondays = [_start().date() + timedelta(weeks=week) for week in range(WEEKS)]
    return {_short(monday): weeks[monday] for monday in mondays}


def _start() -> datetime:
    first = _monday(timezone.localdate()) - timedelta(weeks=WEEKS - 1)
    return timezone.make_aware(datetime.combine(first, datetime.min.time()))


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _short(day: date) -> str:
    return f"{day.day} {day:%b}"
