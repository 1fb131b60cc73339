"""A report as tables for the terminal."""

from itertools import groupby

from rich import box
from rich.console import Console
from rich.table import Table

from claims.evaluation.metrics import CONFIDENT, FAILED, MIN_CLASS_SIZE
from claims.evaluation.reports import Report
from claims.types import Label

_FIGURES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro-F1",
    "true_called_false": "True called false",
    "false_called_true": "False called true",
    "unverified": "Called unverified",
    "calibration_error": "Calibration error",
    "confident_precision": f"Right, of decided at {CONFIDENT}+",
    "confident_coverage": f"Share decided at {CONFIDENT}+",
}
_SHORT = dict(
    zip([*Label, FAILED], ["true", "false", "mixed", "unverified", "failed"], strict=True)
)


def show_report(console: Console, report: Report) -> None:
    swap = f", each with the {report['swap']} other claim's evidence" if report["swap"] else ""
    console.print(f"{report['file']}: {report['claims']} claims{swap}", style="bold")
    for figures in (report, *report["comparisons"]):
        console.print(f"\nMethod: {figures['method']}", style="bold")
        console.print(_headline(figures), _classes(figures))
        if figures["macro_f1"] is None:
            console.print(f"Macro-F1 needs a class with at least {MIN_CLASS_SIZE} claims.")
        used = [f"{m['name']} ({m['revision']})" for m in figures["models"].values()]
        console.print(f"Models: {', '.join(used) or 'none'}", style="dim")
        _show_errors(console, figures.get("errors", []))
    if report["comparisons"] or report["peers"]:
        console.print(f"\nAgainst {report['method']}", style="bold")
        console.print(_comparison(report))
    console.print(f"Seed {report['seed']}, code {report['code_revision']}\n", style="dim")


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"


def _table(first: str, *headings: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(heading, justify="right")
    return table


def _headline(figures: Report) -> Table:
    table = _table("", "Value", "95% interval")
    for name, heading in _FIGURES.items():
        interval = " to ".join(map(_number, figures["intervals"].get(name, [])))
        table.add_row(heading, _number(figures[name]), interval)
    return table


def _classes(figures: Report) -> Table:
    called = [label for label in _SHORT if label != FAILED or figures["failed"]]
    table = _table(
        "Labelled", *(f"called\n{_SHORT[c]}" for c in called), "Precision", "Recall", "F1"
    )
    for label in Label:
        counts = (str(figures["confusion"][label][each]) for each in called)
        scores = (_number(figures["per_class"][label][n]) for n in ("precision", "recall", "f1"))
        table.add_row(_SHORT[label], *counts, *scores)
    return table


def _comparison(report: Report) -> Table:
    table = _table("", "Accuracy", "Macro-F1", "Wins", "Losses", "McNemar p")
    table.add_row(report["method"], _number(report["accuracy"]), _number(report["macro_f1"]))
    for other in (*report["comparisons"], *report["peers"]):
        test = other["mcnemar"]
        table.add_row(
            other["method"],
            _number(other["accuracy"]),
            _number(other["macro_f1"]),
            str(test["only_second_right"]),
            str(test["only_first_right"]),
            _number(test["p_value"]),
        )
    return table


def _show_errors(console: Console, errors: list[Report]) -> None:
    kinds = [list(kind) for _, kind in groupby(errors, lambda e: (e["gold"], e["predicted"]))]
    for kind in sorted(kinds, key=len, reverse=True):
        gold, predicted = _SHORT[kind[0]["gold"]], _SHORT[kind[0]["predicted"] or FAILED]
        console.print(f"\nLabelled {gold}, called {predicted}: {len(kind)}", style="bold")
        for error in kind:
            console.print(f"{error['id']} ({_number(error['confidence'])}) {error['claim']}")
            console.print(f"  {error['reason']}", style="dim")
            for evidence in error["evidences"]:
                line = " ".join([evidence["quote"], *evidence["notes"]])
                console.print(f"  {evidence['stance']}: {line}", style="dim")
