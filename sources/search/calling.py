"""Call an outside service, and tell its failures as provider errors."""

from contextlib import suppress
from typing import Any

from sources.fetching.clients import service_client
from sources.search.errors import BadQueryError, NoAnswerError, ProviderError, SlowDownError
from sources.search.types import Service
from verifact.net import NetError, Reply, TimedOutError


def call_service(service: Service, method: str, url: str, **options: Any) -> Reply:
    """`options` are those of the client's `request`."""
    try:
        return service_client(url).request(method, url, **options)
    except TimedOutError as error:
        raise NoAnswerError(f"{service.title} did not answer in time.") from error
    except NetError as error:
        raise ProviderError(f"{service.title} failed: {error.message}") from error


def json_of(service: Service, reply: Reply) -> dict[str, Any]:
    """The JSON of a good reply. The service's own words are left out: they may echo a key."""
    answer = f"{service.title} answered HTTP {reply.status}"
    if reply.status == 429 or (not reply.ok and reply.retry_after):
        raise SlowDownError(f"{answer}: too many requests.", retry_after=reply.retry_after)
    if reply.status in {400, 414, 422}:
        raise BadQueryError(f"{answer}: it refused a query.")
    if not reply.ok:
        raise ProviderError(f"{answer}.")
    with suppress(ValueError):
        if isinstance(body := reply.json(), dict):
            return body
    raise malformed(service)


def malformed(service: Service) -> ProviderError:
    return ProviderError(f"{service.title} answered with something other than results.")
