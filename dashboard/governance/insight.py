from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import audit
from accounts.models import Role
from accounts.requests import actor_of
from claims.insight import figures
from claims.insight.export import export_lines
from claims.insight.figures import Point
from dashboard.access import requires

COUNT, SHARE, HOURS, RATIO = "{:,.0f}", "{:.0%}", "{:,.1f} h", "{:.1f}"


@dataclass(frozen=True)
class Bar:
    label: str
    text: str
    cases: int
    height: int
    """Per cent of the chart's."""


@dataclass(frozen=True)
class Chart:
    title: str
    note: str
    bars: list[Bar]

    @property
    def is_empty(self) -> bool:
        return not any(bar.cases for bar in self.bars)


@requires(Role.CHECKER)
@require_safe
def figures_page(request: HttpRequest) -> HttpResponse:
    backlog, waits, overrides = (
        figures.backlog_by_age(),
        figures.hours_to_publish(),
        figures.overrides(),
    )
    waiting, hours = sum(band.cases for band in backlog), [value for _, value in waits]
    weekly_waits = [figures.quantile(*week, 0.5) for week in figures.by_week(waits).items()]
    weekly_overrides = [figures.mean(*week) for week in figures.by_week(overrides).items()]
    headlines = [
        (Point("Open claims", waiting, waiting), COUNT),
        (figures.quantile("Median time to publish", hours, 0.5), HOURS),
        (figures.quantile("90th percentile", hours, 0.9), HOURS),
        (figures.mean("Overridden", [value for _, value in overrides]), SHARE),
        (figures.corrections(), SHARE),
        (figures.quantile("Median wait on appeal", figures.hours_to_answer_appeals(), 0.5), HOURS),
        (figures.searches_a_check(), RATIO),
    ]
    charts = [
        ("Backlog", "Open claims, by how long they have waited.", backlog, COUNT),
        (
            "Agreement by confidence",
            "How often checkers who could not see the suggestion agreed with it.",
            figures.blind_agreement(),
            SHARE,
        ),
        ("Time to publish", "The median from intake, by week.", weekly_waits, HOURS),
        (
            "Override rate",
            "Approved ratings that went against the suggestion, by week.",
            weekly_overrides,
            SHARE,
        ),
        ("Provider calls", "All outside services, by day.", figures.provider_use("calls"), COUNT),
        (
            "Provider failures",
            "Calls that failed, by day.",
            figures.provider_use("failures"),
            COUNT,
        ),
    ]
    context = {
        "headlines": [_bars([point], form)[0] for point, form in headlines],
        "charts": [Chart(title, note, _bars(points, form)) for title, note, points, form in charts],
        "providers": figures.provider_totals(),
        "failures": figures.failed_checks(),
        "claimants": figures.coverage_by_claimant(),
    }
    return render(request, "governance/insight.html", context)


@requires(Role.EDITOR)
@require_safe
def export(request: HttpRequest) -> StreamingHttpResponse:
    actor = actor_of(request)
    choices = {name: name in request.GET for name in ("as_csv", "undecided", "splits")}
    audit.record(actor, "claims.exported", reason="", **choices)
    kind, ending = ("text/csv", "csv") if choices["as_csv"] else ("application/jsonl", "jsonl")
    return StreamingHttpResponse(
        export_lines(actor=actor, **choices),
        content_type=f"{kind}; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="claims.{ending}"'},
    )


def _bars(points: list[Point], form: str) -> list[Bar]:
    top = 1 if form == SHARE else max(point.value or 0 for point in points) or 1
    return [
        Bar(
            label=point.label,
            text="–" if point.value is None else form.format(point.value),
            cases=point.cases,
            height=round(100 * (point.value or 0) / top),
        )
        for point in points
    ]
