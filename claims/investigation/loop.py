"""Reason, act and observe, until the evidence is enough or the steps run out."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.conf import settings
from django.db import transaction

from claims.case import Case, Haul
from claims.investigation.models import Step
from claims.investigation.planners import LlmPlanner, choose_by_rules
from claims.investigation.tools import Toolbox, describe
from claims.investigation.trace import trace_of
from claims.investigation.types import Situation
from claims.llm.assistant import Assistant
from claims.models import Check
from claims.stages import Stage
from evidence.models import Snapshot
from evidence.types import Stance
from verifact.serial import from_json, to_json

MAX_STEPS = 10
SHARE_OF_DEADLINE = 0.5

ENOUGH = "It stopped because enough independent sources agree."
NO_STEPS_LEFT = f"It stopped at the limit of {MAX_STEPS} steps."
NO_TIME_LEFT = "It stopped because its time was up."
NOTHING_LEFT = "It stopped because nothing was left to try."


@dataclass(frozen=True)
class Investigator:
    """Runs after the usual finders, and only adds to what they found."""

    check: Check
    tools: Toolbox
    assistant: Assistant | None = None

    def find(self, case: Case) -> Iterator[Haul]:
        # A check judges its claims in order, so this one is the first that is still open.
        entry = self.check.entries.filter(verdict=None, error_code="")[0]
        planner = LlmPlanner(self.assistant) if self.assistant else None
        choose = planner.choose if planner else choose_by_rules
        deadline = time.monotonic() + settings.VERIFACT_JOB_DEADLINE_SECONDS * SHARE_OF_DEADLINE
        steps: list[Step] = []
        for step in entry.steps.all():
            yield from self._take(step, case, steps)
        while not (stopped := _why_stop(case, steps, deadline)):
            if (action := choose(Situation.of(case, steps))) is None:
                stopped = NOTHING_LEFT
                break
            step = Step(entry=entry, number=len(steps) + 1, **vars(action))
            _save(step, case)
            yield from self._take(step, case, steps)
        if planner and planner.failure:
            yield Haul(warnings=(f"The investigation went on by rules. {planner.failure}",))
        yield Haul(extras={"investigation": trace_of(steps, stopped)})

    def _take(self, step: Step, case: Case, steps: list[Step]) -> Iterator[Haul]:
        """Carries on from wherever an earlier attempt left the step."""
        if step.haul is None:
            haul = self.tools.use(step, case, steps)
            step.haul = to_json(
                replace(haul, sources=tuple(replace(s, text="") for s in haul.sources))
            )
            _save(step, case)
        else:
            haul = _restored(from_json(Haul, step.haul))
        before = case.gathered
        yield haul
        if not step.observation:
            step.observation = f"{describe(step, haul, case, before)} {_standing(case)}"
            _save(step, case)
        steps.append(step)


class DocumentsOnly:
    """Stands in where a claim came with its own evidence."""

    def find(self, case: Case) -> Iterator[Haul]:
        stopped = "There was nothing to investigate: the claim is judged on its documents alone."
        yield Haul(extras={"investigation": trace_of([], stopped)})


def _why_stop(case: Case, steps: list[Step], deadline: float) -> str:
    if case.is_settled:
        return ENOUGH
    if len(steps) >= MAX_STEPS:
        return NO_STEPS_LEFT
    return NO_TIME_LEFT if time.monotonic() > deadline else ""


@transaction.atomic
def _save(step: Step, case: Case) -> None:
    # This raises in a worker that has lost the check, so two never write one trace.
    case.report(Stage.SEARCHING)
    step.save()


def _restored(haul: Haul) -> Haul:
    snapshots = Snapshot.objects.filter(public_id__in=[source.id for source in haul.sources])
    texts = dict(snapshots.values_list("public_id", "text"))
    sources = (replace(s, text=texts[s.id]) for s in haul.sources if s.id in texts)
    return replace(haul, sources=tuple(sources))


def _standing(case: Case) -> str:
    judgement = case.judgement
    backing, opposing = (
        len({r.voice for r in judgement.readings if r.voice and r.stance is stance})
        for stance in (Stance.SUPPORTS, Stance.REFUTES)
    )
    return (
        f"Independent voices: {backing} for, {opposing} against. So far {judgement.label.verdict}."
    )
