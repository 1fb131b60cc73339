"""Plain sentences on why a label was chosen."""

from collections.abc import Sequence

from claims.reasoner.conclusion import Conclusion
from claims.reasoner.exhibits import counts
from claims.types import Label
from evidence.types import Reading, Stance, Statement
from sources.types import Flag


def reason_for(conclusion: Conclusion, readings: Sequence[Reading]) -> str:
    if not readings:
        return "No passage was found about the people and events in the claim."
    if not conclusion.record.exhibits:
        return "The only passages found repeat the claim, or come from satire or blocked sources."
    is_mixed = conclusion.label == Label.CONFLICTING
    if is_mixed and any(exhibit.is_rated_mixed for exhibit in conclusion.record.exhibits):
        return "A published fact check rated this claim partly true or misleading."
    false = [text for text, part in conclusion.parts.items() if part.label == Label.REFUTED]
    if false and conclusion.label != Label.NOT_ENOUGH_EVIDENCE:
        return f"The evidence contradicts this part of the claim: “{false[0]}”"
    backing, opposing = (_voices(readings, side) for side in (Stance.SUPPORTS, Stance.REFUTES))
    if not backing and not opposing:
        return "The passages found are on the subject, but none of them settles the claim."
    tally = _tally(backing, opposing)
    if conclusion.label == Label.NOT_ENOUGH_EVIDENCE:
        return f"{tally}, but not clearly or credibly enough to decide."
    if is_mixed:
        return f"{tally}, and neither side outweighs the other."
    if backing and opposing:
        side = "for" if conclusion.label == Label.SUPPORTED else "against"
        return f"{tally}; the evidence {side} it is the clearer or the more credible."
    return f"{tally}."


def notes_on(statement: Statement, readings: Sequence[Reading]) -> tuple[str, ...]:
    notes = []
    if date := statement.claim_date:
        notes.append(f"Judged as of {date.day} {date:%B %Y}, when the claim was made.")
    if any(Flag.SATIRE in reading.excerpt.source.credibility.flags for reading in readings):
        notes.append("Passages from satire were given no weight.")
    return tuple(notes)


def _voices(readings: Sequence[Reading], side: Stance) -> int:
    return len({r.voice for r in readings if counts(r) and r.stance == side})


def _tally(backing: int, opposing: int) -> str:
    sides = [(backing, "support"), (opposing, "contradict")]
    (count, verb), (other, other_verb) = sides if backing >= opposing else sides[::-1]
    first = (
        f"One independent source {verb}s" if count == 1 else f"{count} independent sources {verb}"
    )
    second = f"{other} {other_verb}" if other > 1 else f"{'one' if other else 'none'} {other_verb}s"
    return f"{first} the claim and {second} it"
