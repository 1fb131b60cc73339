"""One picture for each report: confusion, reliability, and precision against coverage."""

from pathlib import Path
from typing import Any

from claims.evaluation.reports import Report
from claims.types import Label

_NAMES = ["true", "false", "mixed", "unverified"]


def draw_report(report: Report, target: Path) -> None:
    # A Figure of its own needs no display, unlike pyplot.
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"text.parse_math": False}):
        figure = Figure(figsize=(14, 4.6), layout="constrained")
        figure.suptitle(f"{Path(report['file']).name}: {report['claims']} claims")
        confusion, reliability, coverage = figure.subplots(1, 3)
        _draw_confusion(confusion, report)
        reliability.plot([0, 1], [0, 1], ":", color="grey")
        for figures in (report, *report["comparisons"]):
            _draw_curve(reliability, figures, "reliability", "confidence", "accuracy")
            _draw_curve(coverage, figures, "precision_coverage", "coverage", "precision")
        limits = {"xlim": (0, 1.02), "ylim": (0, 1.02)}
        reliability.set(title="Calibration", xlabel="Confidence", ylabel="Share right", **limits)
        coverage.set(
            title="Decided verdicts, by confidence threshold",
            xlabel="Share of all claims",
            ylabel="Share right",
            **limits,
        )
        coverage.legend(loc="lower left")
        figure.savefig(target, dpi=120)


def _draw_confusion(axes: Any, report: Report) -> None:
    counts = [[report["confusion"][gold][called] for called in Label] for gold in Label]
    most = max(map(max, counts))
    axes.imshow(counts, cmap="Blues")
    for y, row in enumerate(counts):
        for x, count in enumerate(row):
            colour = "white" if count > most / 2 else "black"
            axes.text(x, y, count, ha="center", va="center", color=colour)
    axes.set_xticks(range(len(_NAMES)), _NAMES)
    axes.set_yticks(range(len(_NAMES)), _NAMES)
    axes.set(title=f"Method: {report['method']}", xlabel="Called", ylabel="Labelled")


def _draw_curve(axes: Any, figures: Report, curve: str, x: str, y: str) -> None:
    points = [point for point in figures[curve] if point[y] is not None]
    axes.plot([p[x] for p in points], [p[y] for p in points], "o-", label=figures["method"])
