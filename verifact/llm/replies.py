"""Read what a chat server sent: an answer, or one of its many ways to refuse."""

import json
import re
from typing import Any, TypeVar

from pydantic import BaseModel

from verifact.llm.errors import (
    BadAnswerError,
    BadSetUpError,
    BusyError,
    LlmError,
    RefusedFieldError,
    TooLongError,
)
from verifact.llm.servers import Endpoint
from verifact.net.reply import Reply

Shape = TypeVar("Shape", bound=BaseModel)

_RETRY_DELAY = re.compile(r'"retrydelay"\s*:\s*"(\d{1,9}(?:\.\d{1,9})?)s"')
_BAD_KEY = re.compile(r"api[ _]key")
_BAD_MODEL = re.compile(r"model_not_found|model_decommissioned")
_BAD_GENERATION = re.compile(r"json_validate_failed|tool_use_failed")
_TOO_LONG = re.compile(r"exceed_context_size|context[ _]length")


def refusal(reply: Reply, endpoint: Endpoint) -> LlmError:
    # Read as text, because Groq's error is an object, Gemini's an array and a proxy's a page.
    text, status = reply.content[:8_000].decode(errors="replace").lower(), reply.status
    if status == 400 and _BAD_GENERATION.search(text):
        return BadAnswerError("The model did not write valid JSON.")
    if status in {401, 403} or (status == 400 and _BAD_KEY.search(text)):
        return BadSetUpError(f"{endpoint.host} refused the key. Check {endpoint.key_setting}.")
    if status == 404 or _BAD_MODEL.search(text):
        return BadSetUpError(
            f"{endpoint.host} has no model {endpoint.model} at that address; it may be retired. "
            "Check VERIFACT_LLM_MODEL."
        )
    if status == 413 or (status == 400 and _TOO_LONG.search(text)):
        return TooLongError("The prompt is too long for the model or for its allowance.")
    if status in {400, 422}:
        return RefusedFieldError(f"{endpoint.host} refused the request (HTTP {status}).")
    if status == 429:
        stated = _RETRY_DELAY.search(text)
        return BusyError(
            f"The rate limit or the quota at {endpoint.host} is used up.",
            retry_after=float(stated[1]) if stated else reply.retry_after,
        )
    if status >= 500:
        message = f"{endpoint.host} is busy or failing (HTTP {status})."
        return BusyError(message, retry_after=reply.retry_after)
    return LlmError(f"{endpoint.host} answered with HTTP {status}.")


def stated_tokens(reply: Reply) -> int | None:
    try:
        usage = reply.json()["usage"]
        total = usage.get("total_tokens") or usage["prompt_tokens"] + usage["completion_tokens"]
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    return total if isinstance(total, int) and 0 < total < 10**7 else None


def answer_in(reply: Reply, shape: type[Shape]) -> Shape:
    """Broken JSON is never repaired: half an answer can mean the opposite of the whole."""
    try:
        choice = reply.json()["choices"][0]
        content, finish = choice["message"].get("content") or "", choice.get("finish_reason")
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise LlmError("The reply was not a chat completion.") from error
    if finish == "length":
        raise BadAnswerError("The answer was cut off.")
    try:
        return shape.model_validate(_object_in(content))
    except (ValueError, AttributeError, RecursionError) as error:
        raise BadAnswerError("The answer was not the JSON that was asked for.") from error


def _object_in(content: str) -> Any:
    """Models put thinking, a greeting or a code fence around it."""
    content = content.rpartition("</think>")[2]
    found = json.JSONDecoder().raw_decode(content, content.index("{"))[0]
    # Half a surrogate pair is valid JSON, but no database would take it.
    json.dumps(found, ensure_ascii=False).encode()
    return found
