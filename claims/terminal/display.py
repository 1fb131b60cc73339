"""A result, for people to read in a terminal."""

from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from claims.services.results import Result
from claims.summary import MAX_CITED
from claims.types import Label
from evidence.types import Stance

_COLOURS: dict[str, str] = {
    Label.SUPPORTED: "green",
    Label.REFUTED: "red",
    Label.CONFLICTING: "yellow",
    Label.NOT_ENOUGH_EVIDENCE: "white",
    Stance.SUPPORTS: "green",
    Stance.REFUTES: "red",
    Stance.DISCUSSES: "dim",
}


def show_result(console: Console, result: Result) -> None:
    for claim in result.get("claims") or [result]:
        console.print(Group(*_lines(claim)), "")
    if left := result.get("claims_left"):
        console.print(f"Claims left unchecked: {left}. Raise --max-claims to check them.")


def _lines(result: Result) -> list[RenderableType]:
    lines: list[RenderableType] = [Text(result["claim"], "bold")] if result["claim"] else []
    if result["status"] != "success":
        return [
            *lines,
            Text.assemble(("NOT CHECKED", "bold red"), "  ", result["error"]["message"]),
        ]
    lines += [
        Text.assemble(
            (f" {result['verdict']} ", f"bold reverse {_COLOURS[result['label']]}"),
            f"  {result['confidence']:.0%} confidence",
        ),
        Text(result["summary"]),
    ]
    if len(parts := result.get("parts", [])) > 1:
        lines += [
            Text.assemble(
                "  ", (Label(part["label"]).verdict, _COLOURS[part["label"]]), "  ", part["text"]
            )
            for part in parts
        ]
    lines += [
        Padding(_evidence(evidence), (1, 0, 0, 2), expand=False)
        for evidence in result["evidences"]
        if evidence["stance"] != Stance.DISCUSSES or evidence["number"] <= MAX_CITED
    ]
    remarks = [_earlier(earlier) for earlier in result.get("earlier_checks", [])]
    remarks += [*_trace(result.get("investigation", {})), *_llm_work(result)]
    remarks += [Text(note, "dim") for note in result.get("notes", [])]
    remarks += [Text(f"Note: {warning}", "yellow") for warning in result["warnings"]]
    return [*lines, "", *remarks] if remarks else lines


def _evidence(evidence: Result) -> Text:
    facts = [evidence[key] for key in ("title", "publisher", "tier", "published", "url")]
    return Text.assemble(
        f"[{evidence['number']}] ",
        (evidence["stance"], _COLOURS[evidence["stance"]]),
        f"  “{' '.join(evidence['quote'].split())}”\n",
        (" · ".join(filter(None, [*facts, *evidence["flags"]])), "dim"),
        *((f"\n{note}", "dim") for note in evidence["notes"]),
    )


def _earlier(earlier: Result) -> Text:
    rating = ": ".join(filter(None, [earlier["publisher"], earlier["rating"]]))
    return Text(f"Checked before ({earlier['relation']} claim): “{earlier['claim']}” {rating}")


def _trace(trace: Result) -> Iterator[Text]:
    for step in trace.get("steps", []):
        yield Text.assemble(
            (f"Step {step['number']}, {step['tool'].replace('_', ' ')}: ", "bold"),
            step["argument"],
            (f"\n  {step['reason']} {step['observation']}", "dim"),
        )
    if stopped := trace.get("stopped"):
        yield Text(f"Investigation: {stopped}")


def _llm_work(result: Result) -> Iterator[Text]:
    if second := result.get("second_reading"):
        local = second["local"]
        yield Text(
            f"Local models: {Label(local['label']).verdict}, {local['confidence']:.0%}. "
            f"{second['model']}: {Label(second['label']).verdict}, "
            f"{second['stated_confidence']:.0%} by its own account (not calibrated). "
            f"{second['reason']}"
        )
    if (written := result.get("written_explanation")) and written["used"]:
        passed = f"{written['passed']} of its {written['sentences']} sentences passed the check"
        yield Text(f"{written['model']} wrote the explanation; {passed}.", "dim")
