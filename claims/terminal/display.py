"""A result, for people to read in a terminal."""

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
