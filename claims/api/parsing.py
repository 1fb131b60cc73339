"""Read a request's body: JSON only, and within limits."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from django.conf import settings
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from claims.api.errors import NotJsonError
from verifact.errors import InvalidInputError, TooLargeError

MAX_DEPTH = 16


class JsonOnly(BaseContentNegotiation):
    """Replies are JSON whatever `Accept` says."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        if request.content_type.partition(";")[0].strip().lower() != "application/json":
            raise NotJsonError("Send JSON, with the header Content-Type: application/json.")
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class BoundedJsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(most + 1)
        if len(body) > most:
            raise TooLargeError(f"The body is larger than the limit of {most // 2**20} MB.")
        try:
            value = json.loads(body, parse_constant=_refuse_constant)
        except RecursionError:
            raise _too_deep() from None
        except UnicodeDecodeError as error:
            raise InvalidInputError(f"The body is not UTF-8, from byte {error.start}.") from error
        except ValueError as error:
            raise InvalidInputError(f"The body is not valid JSON: {error}") from error
        if not isinstance(value, dict):
            raise InvalidInputError('The body must be a JSON object, such as {"claim": "…"}.')
        _check_depth(value)
        return value


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number.")


def _check_depth(value: dict[str, Any]) -> None:
    level: list[Any] = [value]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if child and isinstance(child, dict | list)
        ]
    if level:
        raise _too_deep()


def _too_deep() -> InvalidInputError:
    return InvalidInputError(f"The JSON is nested more than {MAX_DEPTH} levels deep.")
