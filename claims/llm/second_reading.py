"""A second reading of a claim that the local models leave mixed or unsure.

The LLM never sets a label. It can tip the passages that it quotes, and the method then decides
again from the citations alone, as an audit and the desk's recompute will.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field

from claims.llm.assistant import Assistant
from claims.llm.passages import Passages, ask_about, locate, showable
from claims.llm.refining import annotated
from claims.pipeline import Outcome
from claims.summary import summarise
from claims.types import Judgement, Label, Method
from evidence.types import Findings, Reading, Stance, StanceProbabilities
from verifact.errors import UnavailableError

SURE = 0.7
LEAST_STATED_CONFIDENCE = 0.6
LEAST_QUOTE_WORDS = 3
LEAST_LOCAL_CHANCE = 0.1
TIPPED_CHANCE = 0.8
"""What a tipped passage is worth, however sure the LLM says it is."""

_TIPPED = "An LLM's second reading gave this passage its stance."
_UNCALIBRATED = (
    "An LLM's second reading changed this verdict, so its confidence is not a measured chance."
)
_INSTRUCTIONS = """Judge the claim from the passages alone, not from what you know.
label is supported, refuted, conflicting or not_enough_evidence. confidence is from 0 to 1.
Quote the words that decide it, copied exactly, with the passage's number and whether they
support or refute the claim. Answer as {"label": "...", "confidence": 0.0,
"quotes": [{"passage": 1, "quote": "...", "stance": "supports or refutes"}]}."""

_folded = BeforeValidator(lambda word: str(word).strip().lower().replace(" ", "_"))


class _Quote(BaseModel):
    passage: int
    quote: str
    stance: Annotated[Stance, _folded]


class _Answer(BaseModel):
    label: Annotated[Label, _folded]
    confidence: float = Field(ge=0, le=1)
    quotes: list[_Quote] = Field(default=[], max_length=24)


class _Found(NamedTuple):
    reading: Reading
    words: str
    stance: Stance


@dataclass(frozen=True)
class SecondReader:
    assistant: Assistant
    method: Method

    def refine(self, outcome: Outcome) -> Outcome:
        local, statement = outcome.judgement, outcome.statement
        if local.label.is_decided and local.confidence >= SURE:
            return outcome
        if not (passages := showable(local.readings)):
            return outcome
        data = {"claim": statement.text, "date": str(statement.claim_date or "")}
        try:
            answer = ask_about(self.assistant, passages, _INSTRUCTIONS, data, _Answer)
        except UnavailableError as error:
            return annotated(outcome, f"There was no second reading. {error.message}")

        found = _verified(answer, passages)
        objection = _objection(answer, found)
        if not objection and answer.label != local.label:
            findings = _tipped(outcome.findings, found)
            judgement = self.method.decide(statement, findings)
            if judgement.label == answer.label:
                summary = summarise(statement, judgement)
                changed = replace(outcome, findings=findings, judgement=judgement, summary=summary)
                outcome = annotated(changed, _UNCALIBRATED)
            else:
                objection = "the other evidence outweighs what it quoted"
        record = self._record(answer, found, objection, local, outcome.judgement)
        return annotated(outcome, second_reading=record)

    def _record(
        self,
        answer: _Answer,
        found: list[_Found],
        objection: str,
        local: Judgement,
        final: Judgement,
    ) -> dict[str, Any]:
        numbers = {reading.excerpt: n for n, reading in enumerate(final.readings, start=1)}
        has_changed = final.label != local.label
        effect = "changed the verdict" if has_changed else "agrees, and changed nothing"
        return {
            "model": self.assistant.model,
            "local": {"label": local.label.value, "confidence": round(local.confidence, 4)},
            "label": answer.label.value,
            "stated_confidence": answer.confidence,
            "calibrated": False,
            "quotes": [
                {"number": numbers[reading.excerpt], "quote": words, "stance": stance.value}
                for reading, words, stance in found
                if reading.excerpt in numbers
            ],
            "counted": not objection,
            "changed_verdict": has_changed,
            "reason": f"The second reading did not count: {objection}."
            if objection
            else f"The second reading {effect}.",
        }


def _verified(answer: _Answer, passages: Passages) -> list[_Found]:
    return [
        _Found(reading, words, quote.stance)
        for quote in answer.quotes
        if (reading := passages.get(quote.passage))
        and (words := locate(quote.quote, reading.excerpt.quote))
    ]


def _objection(answer: _Answer, found: list[_Found]) -> str:
    if len(found) < len(answer.quotes):
        return "it quoted words that are not in the passages"
    if answer.confidence < LEAST_STATED_CONFIDENCE:
        return "it was not sure enough"
    sided = _sided(found)
    needed = {answer.label.side} if answer.label.side else {Stance.SUPPORTS, Stance.REFUTES}
    if answer.label is Label.NOT_ENOUGH_EVIDENCE or not needed <= {f.stance for f in sided}:
        return "it quoted nothing that decides the claim"
    if not all(_is_open_to(f.reading, f.stance) for f in sided):
        return "the local models rule out its reading of a passage"
    return ""


def _sided(found: list[_Found]) -> list[_Found]:
    return [
        each
        for each in found
        if each.stance is not Stance.DISCUSSES and len(each.words.split()) >= LEAST_QUOTE_WORDS
    ]


def _is_open_to(reading: Reading, stance: Stance) -> bool:
    """Real words can be cut out of a denial, or planted: the whole passage must lean that way."""
    if reading.stance is stance:
        return True
    chances = reading.probabilities
    return (
        reading.stance is Stance.DISCUSSES
        and reading.excerpt.source.declared_stance is None
        and stance in reading.signals.get("open_to", [stance])
        and getattr(chances, stance.value) >= max(LEAST_LOCAL_CHANCE, *chances[:2])
    )


def _tipped(findings: Findings, found: list[_Found]) -> Findings:
    stances = {each.reading.excerpt: each.stance for each in _sided(found)}
    readings = [
        _tip(reading, stances[reading.excerpt]) if reading.excerpt in stances else reading
        for reading in findings.readings
    ]
    # The joint reading is of these same passages, as the local model saw them.
    signals = {name: value for name, value in findings.signals.items() if name != "joint"}
    return replace(findings, readings=tuple(readings), signals=signals)


def _tip(reading: Reading, stance: Stance) -> Reading:
    if getattr(reading.probabilities, stance.value) >= TIPPED_CHANCE:
        return reading
    rest = round((1 - TIPPED_CHANCE) / 2, 4)
    signals = {name: value for name, value in reading.signals.items() if name != "nli"}
    return replace(
        reading,
        stance=stance,
        probabilities=StanceProbabilities(
            *(TIPPED_CHANCE if s is stance else rest for s in Stance)
        ),
        notes=(*reading.notes, _TIPPED),
        signals={**signals, "before_second_reading": list(reading.probabilities)},
    )
