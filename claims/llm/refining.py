"""What the LLM's last stages add to an outcome."""

from dataclasses import dataclass, replace
from typing import Any

from claims.llm.assistant import Assistant
from claims.pipeline import Outcome


def annotated(outcome: Outcome, *warnings: str, **extras: Any) -> Outcome:
    old = outcome.gathered
    new = replace(old, warnings=(*old.warnings, *warnings), extras={**old.extras, **extras})
    return replace(outcome, gathered=new)


@dataclass(frozen=True)
class UseRecorder:
    assistant: Assistant

    def refine(self, outcome: Outcome) -> Outcome:
        return annotated(outcome, llm=self.assistant.use())
