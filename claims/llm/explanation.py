"""An explanation written by the LLM, of which only the sentences that pass a check are kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pydantic import BaseModel, Field

from claims.llm.assistant import Assistant
from claims.llm.passages import Passages, ask_about, showable
from claims.llm.refining import annotated
from claims.llm.verification import Infer, is_backed
from claims.pipeline import Outcome
from claims.types import Label
from evidence.runtime import get_models
from evidence.types import Stance
from verifact.errors import UnavailableError
from verifact.nlp.sentences import split_sentences
from verifact.nlp.text import one_line

MAX_SENTENCES = 8
LEAST_QUALITY = 0.5

_MARKER = re.compile(r" ?\[(\d{1,3})\]")
_INSTRUCTIONS = """Explain the evidence on the claim in two to four short sentences, in the
claim's language. Each sentence reports what passages say and lists their numbers. Do not state a
verdict, and add nothing that you know yourself. Where passages disagree, report both sides.
Copy quotations and numbers exactly.
Answer as {"sentences": [{"text": "...", "passages": [1]}]}."""

Sentence = tuple[str, list[int]]
"""Its text, and the numbers of the passages that it cites."""


class _Written(BaseModel):
    text: str = Field(max_length=2_000)
    passages: list[int] = []


class _Answer(BaseModel):
    sentences: list[_Written] = Field(min_length=1, max_length=50)


@dataclass(frozen=True)
class Explainer:
    assistant: Assistant
    infer: Infer | None = None

    def refine(self, outcome: Outcome) -> Outcome:
        statement, judgement = outcome.statement, outcome.judgement
        # With too little evidence there is nothing to explain, and prose would suggest an answer.
        if judgement.label is Label.NOT_ENOUGH_EVIDENCE:
            return outcome
        if not (passages := showable(judgement.readings)):
            return outcome
        try:
            answer = ask_about(
                self.assistant,
                passages,
                _INSTRUCTIONS,
                {"claim": statement.text},
                _Answer,
                more=lambda reading: {"stance": reading.stance.value},
            )
            written = list(_sentences(answer, statement.language))[:MAX_SENTENCES]
            kept = self._backed(written, passages, outcome)
        except UnavailableError as error:
            return annotated(outcome, f"The plain summary is shown. {error.message}")

        quality = len(kept) / max(len(written), 1)
        objection = _objection(outcome, kept, quality)
        record = {
            "model": self.assistant.model,
            "sentences": len(written),
            "passed": len(kept),
            "quality": round(quality, 4),
            "used": not objection,
        }
        if objection:
            warning = f"The plain summary is shown. {objection}"
            return annotated(outcome, warning, written_explanation=record)
        # The verdict is always stated in our own words.
        opening = split_sentences(outcome.summary, statement.language)[0]
        summary = " ".join([outcome.summary[opening.start : opening.end], *map(_cited, kept)])
        return annotated(replace(outcome, summary=summary), written_explanation=record)

    def _backed(
        self, written: list[Sentence], passages: Passages, outcome: Outcome
    ) -> list[Sentence]:
        statement, models = outcome.statement, get_models()
        languages = {statement.language, *(r.excerpt.source.language for r in passages.values())}
        nli = models.nli if languages == {"en"} else models.multilingual_nli
        infer = self.infer or (lambda pairs: nli.predict(pairs).tolist())
        return [
            (text, numbers)
            for text, numbers in written
            if set(numbers) <= passages.keys()
            and is_backed(text, [passages[n] for n in numbers], statement, infer)
        ]


def _sentences(answer: _Answer, language: str) -> Iterator[Sentence]:
    """Split again, so that a false sentence cannot ride with a true one."""
    seen = set()
    for item in answer.sentences:
        numbers = sorted({*item.passages, *map(int, _MARKER.findall(item.text))})
        text = one_line(_MARKER.sub("", item.text))
        for start, end in split_sentences(text, language):
            if (sentence := text[start:end]) not in seen:
                seen.add(sentence)
                yield sentence, numbers


def _objection(outcome: Outcome, kept: list[Sentence], quality: float) -> str:
    if quality < LEAST_QUALITY:
        return "Too little of the LLM's explanation was backed by its citations."
    readings = outcome.judgement.readings
    taken = {r.stance for r in readings if r.voice and r.excerpt.source.credibility.can_decide}
    told = {readings[number - 1].stance for _, numbers in kept for number in numbers}
    if taken - told - {Stance.DISCUSSES}:
        return "The LLM's explanation left out a side of the evidence."
    return ""


def _cited(sentence: Sentence) -> str:
    text, numbers = sentence
    return f"{text.removesuffix('.')} {''.join(f'[{n}]' for n in numbers)}."
