"""The LLM as one check may use it: within its budget, the desk's switches and privacy."""

import time
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from django.conf import settings

from claims.investigation.models import LlmUse
from claims.models import Check
from sources.search import errors, metering
from sources.search.types import Service
from verifact.llm import Budget, Chat, Endpoint, LlmError
from verifact.llm.errors import BadAnswerError, BadSetUpError, BusyError, OverBudgetError
from verifact.llm.replies import Shape

NAME = "llm"
TITLE = "The LLM"


class Task(StrEnum):
    CLAIMS = "claims"
    QUERIES = "queries"
    PLANNING = "planning"
    SECOND_READING = "second_reading"
    EXPLANATION = "explanation"


def configured_endpoint() -> Endpoint | None:
    model = settings.VERIFACT_LLM_MODEL
    if settings.VERIFACT_LLM_URL:
        return Endpoint(settings.VERIFACT_LLM_URL, model, settings.VERIFACT_LLM_KEY)
    if settings.GROQ_API_KEY:
        return Endpoint(settings.GROQ_BASE_URL, model, settings.GROQ_API_KEY, is_groq=True)
    return None


def service_of(endpoint: Endpoint) -> Service:
    per_minute = settings.VERIFACT_LLM_PER_MINUTE
    set_up = f"{endpoint.url} {endpoint.model} {endpoint.key}"
    return Service(NAME, TITLE, per_minute, burst=per_minute, patience=5, set_up=set_up)


def why_off(endpoint: Endpoint) -> str:
    if settings.VERIFACT_OFFLINE and not endpoint.is_on_this_machine:
        return "VERIFACT_OFFLINE is set, and the LLM is not on this machine."
    return f"{TITLE} is paused." if metering.is_paused(service_of(endpoint)) else ""


def assistant_for(check: Check, task: Task | None = None) -> "Assistant | None":
    """None when no LLM is set, or when it is not to do this task."""
    endpoint = configured_endpoint()
    if task and not Assistant.does(task):
        return None
    # The reference method is a fixed yardstick.
    if endpoint is None or check.chosen_options.method.name == "reference":
        return None
    return Assistant(check, endpoint)


class Assistant:
    """The budget is in the database, so all stages and attempts of a check share it."""

    def __init__(self, check: Check, endpoint: Endpoint) -> None:
        self._check = check
        self._endpoint = endpoint
        self.model = endpoint.model

    @staticmethod
    def does(task: Task) -> bool:
        return task in settings.VERIFACT_LLM_TASKS

    def ask(self, instructions: str, data: Mapping[str, Any], shape: type[Shape]) -> Shape:
        """Raises an UnavailableError, whose message is fit for a warning."""
        if reason := why_off(self._endpoint) or self._why_private():
            raise LlmError(reason)
        budget, service = self._budget(), service_of(self._endpoint)
        budget.require(tokens=1)
        started = time.monotonic()
        metering.take_turn(service)
        budget.seconds += time.monotonic() - started
        chat = Chat(self._endpoint, budget, call_seconds=settings.VERIFACT_LLM_CALL_SECONDS)
        try:
            answer = chat.ask(instructions, data, shape)
        except OverBudgetError:
            raise
        except LlmError as error:
            metering.record_failure(service, _as_provider_error(error))
            raise
        finally:
            LlmUse.objects.update_or_create(run=self._check, defaults=self._spent(budget))
        metering.record_success(service)
        return answer

    def use(self) -> dict[str, Any]:
        budget = self._budget()
        limits = {"max_tokens": budget.max_tokens, "max_seconds": budget.max_seconds}
        return self._spent(budget) | limits

    def _why_private(self) -> str:
        submission = self._check.submission
        is_text = submission.kind in {submission.Kind.TEXT, submission.Kind.ANSWER}
        is_private = submission.owner_partner_id and (is_text or submission.documents_only)
        if is_private and not settings.VERIFACT_LLM_PARTNER_DOCUMENTS:
            return "A partner's texts and documents are not sent to the LLM."
        return ""

    def _budget(self) -> Budget:
        used = LlmUse.objects.filter(run=self._check).values("calls", "tokens", "seconds").first()
        spent: dict[str, Any] = dict(used) if used else {}
        return Budget(settings.VERIFACT_LLM_TOKENS, settings.VERIFACT_LLM_SECONDS, **spent)

    def _spent(self, budget: Budget) -> dict[str, Any]:
        return {
            "model": self.model,
            "calls": budget.calls,
            "tokens": budget.tokens,
            "seconds": round(budget.seconds, 3),
        }


def _as_provider_error(error: LlmError) -> errors.ProviderError:
    """Its kind decides how long all workers leave the server alone."""
    if isinstance(error, BadSetUpError):
        return errors.BadKeyError(error.message)
    if isinstance(error, BusyError) and error.retry_after:
        return errors.SlowDownError(error.message, retry_after=error.retry_after)
    if isinstance(error, BadAnswerError):
        return errors.BadQueryError(error.message)
    return errors.ProviderError(error.message)
