"""How the OpenAPI document is made from the views."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema

from claims.api import idempotency
from claims.api.serializers.base import Input, Output
from claims.api.serializers.quick import ErrorOutput

Method = TypeVar("Method", bound=Callable[..., Any])

ID_PATTERN = "[0-9a-f]{32}"

_IDEMPOTENCY_KEY = OpenApiParameter(
    idempotency.HEADER,
    location=OpenApiParameter.HEADER,
    pattern=f"^{idempotency.KEY_PATTERN}$",
    description="Makes a retry safe: the same request gets the first answer again.",
)
_ERRORS = {
    "4XX": OpenApiResponse(ErrorOutput, "The request was refused. A 429 has `Retry-After`."),
    "5XX": OpenApiResponse(ErrorOutput, "The desk failed or is busy. A 503 has `Retry-After`."),
}
_STATUS_WORDS = {200: "Done.", 201: "Made.", 202: "Accepted, to be done later.", 204: "Deleted."}


def operation(
    name: str,
    reply: type[Output] | None,
    *,
    status: int = 200,
    body: type[Input] | None = None,
    query: type[Input] | None = None,
    example: dict[str, Any] | None = None,
    is_idempotent: bool = False,
) -> Callable[[Method], Method]:
    """Describe a view's method. Its docstring is the description."""
    parameters: list[Any] = [query] if query else []
    if is_idempotent:
        where = OpenApiParameter("Location", location=OpenApiParameter.HEADER, response=[status])
        parameters += [_IDEMPOTENCY_KEY, where]
    return extend_schema(
        operation_id=name,
        summary=name.replace("_", " ").capitalize(),
        request=body,
        parameters=parameters,
        responses={status: OpenApiResponse(reply, _STATUS_WORDS[status]), **_ERRORS},
        examples=[OpenApiExample("Example", example, request_only=True)] if example else None,
    )


class ApiSchema(AutoSchema):
    """Takes each operation's tag and key from its view."""

    view: Any

    def get_tags(self) -> list[str]:
        return [self.view.topic]

    def get_auth(self) -> list[Any]:
        if self.view.needs_key:
            return [{"key": []}]
        return [{}, {"key": []}] if self.view.scopes else [{}]

    def get_description(self) -> str:  # type: ignore[override]
        scope = self.view.scopes.get(self.method)
        return super().get_description() + (
            f"\n\nA key needs the scope `{scope}`." if scope else ""
        )

    def get_serializer_name(self, serializer: Any, direction: str) -> str:
        return type(serializer).__name__.removesuffix("Output")

    def _resolve_path_parameters(self, variables: list[str]) -> list[dict[str, Any]]:
        schema = {"type": "string", "pattern": f"^{ID_PATTERN}$"}
        return [{"in": "path", "name": n, "schema": schema, "required": True} for n in variables]

    def _map_serializer_field(self, *args: Any, **kwargs: Any) -> Any:
        schema = super()._map_serializer_field(*args, **kwargs)
        schema.pop("x-spec-enum-id", None)
        return schema


@cache
def document() -> dict[str, Any]:
    return dict(SchemaGenerator().get_schema(public=True))


def add_webhooks(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    message = {"application/json": {"schema": {"$ref": "#/components/schemas/Change"}}}
    sent = {
        "description": "Signed as the Standard Webhooks specification says.",
        "requestBody": {"content": message},
        "responses": {"2XX": {"description": "Received. Anything else is retried."}},
    }
    return {**result, "webhooks": {"change": {"post": sent}}}
