"""Prometheus metrics. They are read from the database, so any web process reports for all."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from django.db.models import Count, Min, Sum
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from claims.jobs.readiness import live_workers
from claims.models import Check, Verdict
from sources.search.models import ProviderUsage

RECENT_VERDICTS = 500
QUANTILES = (0.5, 0.95)


class DeskCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily("verifact_workers", "Workers that are alive.", live_workers())
        yield from _queue()
        yield _checks()
        yield _stage_times()
        yield from _providers()


def _queue() -> Iterator[Metric]:
    by = ["priority"]
    length = GaugeMetricFamily("verifact_queue_length", "Checks waiting.", labels=by)
    age = GaugeMetricFamily("verifact_queue_age_seconds", "The longest wait so far.", labels=by)
    now = timezone.now()
    for priority in Check.Priority:
        waiting = Check.objects.filter(status=Check.Status.QUEUED, priority=priority)
        found = waiting.aggregate(count=Count("pk"), oldest=Min("created_at"))
        length.add_metric([priority.name.lower()], found["count"])
        age.add_metric([priority.name.lower()], (now - (found["oldest"] or now)).total_seconds())
    yield from (length, age)


def _checks() -> Metric:
    ended = CounterMetricFamily("verifact_checks", "Checks that ended.", labels=["status", "error"])
    rows = Check.objects.exclude(status__in=Check.OPEN).values_list("status", "error_code")
    for status, error, count in rows.annotate(Count("pk")):
        ended.add_metric([status, error], count)
    return ended


def _stage_times() -> Metric:
    times = GaugeMetricFamily(
        "verifact_stage_seconds",
        f"Time in each stage, over the last {RECENT_VERDICTS} verdicts.",
        labels=["stage", "quantile"],
    )
    by_stage = defaultdict(list)
    recent = Verdict.objects.filter(derived_from=None).order_by("-id")[:RECENT_VERDICTS]
    for timings in recent.values_list("timings", flat=True):
        for stage, seconds in timings.items():
            by_stage[stage].append(seconds)
    for stage, samples in by_stage.items():
        for quantile in QUANTILES:
            times.add_metric([stage, str(quantile)], float(np.quantile(samples, quantile)))
    return times


def _providers() -> Iterator[Metric]:
    by = ["provider"]
    calls = CounterMetricFamily("verifact_provider_calls", "Calls to a service.", labels=by)
    errors = CounterMetricFamily("verifact_provider_errors", "Calls that failed.", labels=by)
    usage = ProviderUsage.objects.order_by().values_list("provider")
    for provider, made, failed in usage.annotate(Sum("calls"), Sum("failures")):
        calls.add_metric([provider], made)
        errors.add_metric([provider], failed)
    yield from (calls, errors)
