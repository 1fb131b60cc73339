"""The optional LLM. Without an address or a Groq key there is none."""

from django.core.exceptions import ImproperlyConfigured

from verifact.settings import env
from verifact.settings.web import _header_text

_TASKS = ("claims", "queries", "planning", "second_reading", "explanation")


def _tasks(_: str) -> list[str]:
    chosen = [task.lower() for task in env.items("VERIFACT_LLM_TASKS")]
    if not set(chosen) <= set(_TASKS):
        raise ValueError
    return chosen


GROQ_API_KEY = _header_text("GROQ_API_KEY")
GROQ_BASE_URL = env.url("GROQ_BASE_URL", "https://api.groq.com").removesuffix("/openai/v1")

VERIFACT_LLM_URL = env.url("VERIFACT_LLM_URL").removesuffix("/chat/completions")
VERIFACT_LLM_KEY = _header_text("VERIFACT_LLM_KEY")
VERIFACT_LLM_MODEL = env.text(
    "VERIFACT_LLM_MODEL", "" if VERIFACT_LLM_URL else "openai/gpt-oss-120b"
)
if not VERIFACT_LLM_MODEL:
    raise ImproperlyConfigured("VERIFACT_LLM_URL is set, so VERIFACT_LLM_MODEL must be set too.")

VERIFACT_LLM_TASKS = env.parsed(
    "VERIFACT_LLM_TASKS", list(_TASKS), _tasks, f"a comma-separated list of {', '.join(_TASKS)}"
)
VERIFACT_LLM_TOKENS = env.integer("VERIFACT_LLM_TOKENS", 20_000, minimum=1)
VERIFACT_LLM_SECONDS = env.number("VERIFACT_LLM_SECONDS", 90, minimum=0.1)
VERIFACT_LLM_CALL_SECONDS = env.number("VERIFACT_LLM_CALL_SECONDS", 30, minimum=0.1)
VERIFACT_LLM_PER_MINUTE = env.integer("VERIFACT_LLM_PER_MINUTE", 30, minimum=1)
VERIFACT_LLM_PARTNER_DOCUMENTS = env.flag("VERIFACT_LLM_PARTNER_DOCUMENTS")
