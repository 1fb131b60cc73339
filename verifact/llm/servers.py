"""Send one request to a chat server, in its own dialect."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import httpx

from verifact.llm.errors import LlmError
from verifact.net import Client
from verifact.net.errors import NetError
from verifact.net.reply import Reply

MAX_REPLY_BYTES = 2**20
_GEMINI_HOST = "generativelanguage.googleapis.com"


@dataclass(frozen=True)
class Endpoint:
    url: str
    """For Groq, without /openai/v1. For the others, all that comes before /chat/completions."""
    model: str
    key: str = field(default="", repr=False)
    is_groq: bool = False

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def is_on_this_machine(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def key_setting(self) -> str:
        return "GROQ_API_KEY" if self.is_groq else "VERIFACT_LLM_KEY"


def request_body(
    endpoint: Endpoint, messages: list[dict[str, str]], max_tokens: int, *, is_plain: bool
) -> dict[str, Any]:
    """A plain body has only the fields that every server knows."""
    limit = "max_completion_tokens" if endpoint.is_groq else "max_tokens"
    body: dict[str, Any] = {"model": endpoint.model, "messages": messages, limit: max_tokens}
    if is_plain:
        return body
    # Not json_schema: only some models take it, and the answer is validated here anyway.
    body["response_format"] = {"type": "json_object"}
    if endpoint.host != _GEMINI_HOST and "gemini" not in endpoint.model.lower():
        body["temperature"] = 0
    if "gpt-oss" in endpoint.model:
        # Otherwise its reasoning can use up the tokens before the answer begins.
        body["reasoning_effort"] = "low"
    return body


def send(endpoint: Endpoint, body: dict[str, Any], *, seconds: float) -> Reply:
    """Any HTTP status is a Reply. `seconds` covers the whole exchange."""
    client = Client(allow=[endpoint.host])
    try:
        if endpoint.is_groq:
            return _through_sdk(endpoint, body, _GuardedTransport(client, seconds))
        return client.post(
            f"{endpoint.url}/chat/completions",
            json=body,
            headers={"Authorization": f"Bearer {endpoint.key}"} if endpoint.key else None,
            seconds=seconds,
            max_bytes=MAX_REPLY_BYTES,
        )
    except NetError as error:
        raise LlmError(error.message) from error


class _GuardedTransport(httpx.BaseTransport):
    """The SDK's own timeout is for each read, so a dripping or endless reply would never end."""

    def __init__(self, client: Client, seconds: float) -> None:
        self._client = client
        self._seconds = seconds

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        reply = self._client.post(
            str(request.url),
            headers={**request.headers, "accept-encoding": "gzip, deflate"},
            content=request.read(),
            seconds=self._seconds,
            max_bytes=MAX_REPLY_BYTES,
        )
        reply.headers.pop("content-encoding", None)
        return httpx.Response(reply.status, headers=reply.headers, content=reply.content)


def _through_sdk(endpoint: Endpoint, body: dict[str, Any], transport: _GuardedTransport) -> Reply:
    import groq

    http = httpx.Client(transport=transport, trust_env=False)
    # The SDK's retries would wait for up to a minute, outside the check's budget.
    with groq.Groq(
        api_key=endpoint.key, base_url=endpoint.url, max_retries=0, http_client=http
    ) as sdk:
        try:
            response = sdk.chat.completions.with_raw_response.create(**body).http_response
        except groq.APIStatusError as error:
            response = error.response
        except groq.APIConnectionError as error:
            if isinstance(error.__cause__, NetError):
                raise LlmError(error.__cause__.message) from error
            raise LlmError(f"{endpoint.host} could not be reached.") from error
    return Reply(endpoint.url, response.status_code, response.headers, response.content)
