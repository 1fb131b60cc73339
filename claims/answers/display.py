"""Scored answers in a terminal."""

from rich.console import Console
from rich.text import Text

from claims.answers.scoring import Badge
from claims.services.results import Result


def show_answer(console: Console, answer: Result) -> None:
    place = f"{answer['rank']}. " if answer.get("rank") else ""
    console.print(Text.assemble((f"{place}{answer['name']}  ", "bold"), _standing(answer)))
    for claim in answer["claims"]:
        if claim["status"] == "success":
            outcome = f"{claim['claim_score']:5.2f} {claim['verdict']:<18}"
            console.print(f"  {outcome} {claim['claim']}", soft_wrap=True)
        else:
            console.print(f"  {'':5} {'failed':<18} {claim['claim']}", soft_wrap=True)
            console.print(f"  {'':24} {claim['error']['message']}", style="red", soft_wrap=True)
    if answer["claims_left"]:
        console.print(f"  Found and not checked: {answer['claims_left']}. See --max-claims.")
    for warning in answer["warnings"]:
        console.print(f"  {warning}", style="yellow")
    console.print()


def show_comparison(console: Console, comparison: Result) -> None:
    for answer in sorted(comparison["answers"], key=lambda a: (a["rank"] is None, a["rank"])):
        show_answer(console, answer)
    if comparison["best"] is None:
        console.print("No answer has a claim that was checked, so there is no ranking.")
        return
    for title in ("best", "worst"):
        place = comparison[title]
        names = ", ".join([place["name"], *place["tied_with"]])
        console.print(f"{title.title():<8} {place['overall_score']:5.2f}  {names}")
    console.print(f"Average  {comparison['average']:5.2f}")


def _standing(answer: Result) -> Text:
    if answer["status"] == "error":
        return Text(f"could not be checked: {answer['error']['message']}", "red")
    score = f"{answer['overall_score']:.2f} / 10"
    if answer["badge"] == Badge.GREY:
        return Text(f"{score}, nothing to check", "dim")
    verified = f"{answer['claims_verified']} of {answer['claims_checked']} verified"
    incomplete = ", incomplete" if answer["incomplete"] else ""
    return Text(f"{score}, {answer['badge']}, {verified}{incomplete}", answer["badge"])
