import pytest
from pydantic import BaseModel

from tests.support.llm import ScriptedLlm, completion
from tests.support.web import Answer
from tests.support.web.server import Fault
from verifact.llm import Budget, Chat, Endpoint, LlmError
from verifact.llm.errors import BusyError, OverBudgetError, TooLongError

GOOD = {"word": "yes"}


class Word(BaseModel):
    word: str


@pytest.fixture
def llm(web):
    return ScriptedLlm(web)


def chat_with(llm, *, groq=False, model="small", key="", tokens=9_000, seconds=60):
    endpoint = Endpoint(llm.groq_url, model, "gsk", True) if groq else Endpoint(llm.url, model, key)
    return Chat(endpoint, Budget(tokens, 600), call_seconds=seconds)


def ask(chat):
    return chat.ask("Say a word.", {"text": "Hello"}, Word).word


def error(status, code, **details):
    return Answer(status, json={"error": {"message": "SERVER WORDS", "code": code}}, **details)


def test_groq_is_asked_in_its_own_dialect_and_charged_as_it_states(llm):
    llm.replies = [GOOD]
    chat = chat_with(llm, groq=True, model="openai/gpt-oss-120b")
    assert ask(chat) == "yes"
    [request] = llm.requests
    assert request.headers["Authorization"] == "Bearer gsk"
    assert request.headers["User-Agent"].startswith("Groq")
    assert request.json()["reasoning_effort"] == "low"
    assert "max_completion_tokens" in request.json()
    assert (chat.budget.calls, chat.budget.tokens) == (1, 100)


def test_a_local_server_needs_no_key_and_gemini_gets_no_temperature(llm):
    llm.replies = [GOOD]
    ask(chat_with(llm))
    ask(chat_with(llm, model="gemini-3.8-flash", key="k"))
    local, gemini = llm.requests
    assert "Authorization" not in local.headers
    assert (local.json()["temperature"], "temperature" in gemini.json()) == (0, False)


@pytest.mark.parametrize(
    "content", ['```json\n{"word": "yes"}\n```', '<think>{"word": "no"}</think>So: {"word": "yes"}']
)
def test_fences_and_thinking_are_passed_over(llm, content):
    llm.replies = [content]
    assert ask(chat_with(llm)) == "yes"


@pytest.mark.parametrize("groq", [False, True])
@pytest.mark.parametrize(
    "first",
    [
        error(400, "json_validate_failed"),
        error(400, "unknown_field"),
        error(503, "loading", headers={"Retry-After": "0"}),
        Answer(429, json=[{"error": {"code": 429, "details": [{"retryDelay": "0.01s"}]}}]),
        completion(None, finish="length"),
        '{"word": "ye',
    ],
)
def test_a_passing_fault_is_tried_once_more(llm, groq, first):
    llm.replies = [first, GOOD]
    assert ask(chat_with(llm, groq=groq)) == "yes"


def test_a_server_that_refuses_a_field_gets_a_plain_request(llm):
    llm.replies = [error(400, "unknown_field"), GOOD]
    ask(chat_with(llm))
    assert set(llm.requests[1].json()) == {"model", "messages", "max_tokens"}


@pytest.mark.parametrize("groq", [False, True])
@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (error(404, "model_not_found"), "VERIFACT_LLM_MODEL"),
        (error(401, "invalid_api_key"), "_KEY"),
        (Answer(400, json=[{"error": {"message": "API key not valid."}}]), "_KEY"),
        (error(413, "rate_limit_exceeded"), "too long"),
        (error(400, "exceed_context_size_error"), "too long"),
        (completion(GOOD, finish="length"), "cut off"),
        (Answer(body="<html>SERVER WORDS"), "not a chat completion"),
        (Answer(json={"choices": []}), "not a chat completion"),
        (Answer(302, headers={"Location": "/elsewhere"}), "302"),
        ({"other": 1}, "not the JSON"),
        ('{"word": "\\ud800"}', "not the JSON"),
        ('{"word":' + "[" * 50_000, "not the JSON"),
        (Answer(fault=Fault.HUGE), "more than 1 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_failure_names_its_cause_in_our_own_words(llm, groq, reply, said):
    llm.replies = [reply]
    with pytest.raises(LlmError, match=said) as caught:
        ask(chat_with(llm, groq=groq))
    assert "SERVER WORDS" not in caught.value.message
    assert len(llm.requests) <= 2


@pytest.mark.parametrize("groq", [False, True])
@pytest.mark.parametrize("fault", [Fault.HANG, Fault.DRIP])
def test_a_call_ends_at_its_deadline_and_is_charged(llm, groq, fault):
    llm.replies = [Answer(fault=fault)]
    chat = chat_with(llm, groq=groq, seconds=0.3)
    with pytest.raises(LlmError, match="in time"):
        ask(chat)
    assert chat.budget.calls == 1
    assert chat.budget.tokens > 0
    assert chat.budget.seconds >= 0.25


def test_a_long_retry_after_is_not_waited_for(llm):
    llm.replies = [error(429, "rate_limit_exceeded", headers={"Retry-After": "3600"})]
    with pytest.raises(BusyError) as caught:
        ask(chat_with(llm, groq=True))
    assert (caught.value.retry_after, len(llm.requests)) == (3600, 1)


def test_nothing_is_sent_past_the_budget_or_past_a_small_context(llm):
    with pytest.raises(OverBudgetError):
        ask(chat_with(llm, tokens=500))
    with pytest.raises(TooLongError):
        chat_with(llm).ask("Say a word.", {"text": "word " * 3_000}, Word)
    assert not llm.requests
