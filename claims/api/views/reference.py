"""The OpenAPI document, and a page made from it that needs no script."""

import json
import re
import shlex
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from claims.api.errors import WrongMethodError, error_reply
from claims.api.schema import document
from claims.api.views.base import ApiView

Node = dict[str, Any]

_LIMITS = {
    "minimum": "from {:,}",
    "maximum": "up to {:,}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} items",
}


@extend_schema(exclude=True)
class DocumentView(ApiView):
    def get(self, request: Request) -> Response:
        return Response(document())


@csrf_exempt
def reference_page(request: HttpRequest) -> HttpResponse:
    if request.method not in {"GET", "HEAD"}:
        return error_reply(WrongMethodError("This address takes GET."))
    api = document()
    context = {
        "introduction": _marked(api["info"]["description"]),
        "operations": [
            _operation(path, method.upper(), operation)
            for path, methods in api["paths"].items()
            for method, operation in methods.items()
        ],
        "shapes": [
            {"name": name, "description": _marked(shape.get("description")), "rows": _rows(shape)}
            for name, shape in api["components"]["schemas"].items()
        ],
    }
    return render(request, "api/reference.html", context)


def _operation(path: str, method: str, operation: Node) -> Node:
    status, reply = next(iter(operation["responses"].items()))
    body = _json_part(operation.get("requestBody", {}))
    parameters = [each for each in operation.get("parameters", []) if each["in"] != "path"]
    return {
        **operation,
        "topic": operation["tags"][0],
        "method": method,
        "path": path,
        "description": _marked(operation["description"]),
        "rows": [_row(p["name"], {**p["schema"], **p}, p.get("required")) for p in parameters],
        "body": _shape_name(body.get("schema", {})),
        "status": status,
        "reply": _shape_name(_json_part(reply).get("schema", {})),
        "command": _command(path, method, operation, body),
    }


def _command(path: str, method: str, operation: Node, body: Node) -> str:
    query = "?url=reuters.com" if path.endswith("/sources") else ""
    address = shlex.quote(settings.VERIFACT_BASE_URL + path.replace("{id}", "ID") + query)
    lines = [f"curl {address}" if method == "GET" else f"curl -X {method} {address}"]
    if {} not in operation["security"]:
        lines.append('-H "Authorization: Bearer $KEY"')
    for example in body.get("examples", {}).values():
        lines.append("-H 'Content-Type: application/json'")
        lines.append(f"-d {shlex.quote(json.dumps(example['value']))}")
    return " \\\n  ".join(lines)


def _rows(shape: Node) -> list[Node]:
    required = shape.get("required", [])
    return [_row(name, field, name in required) for name, field in shape["properties"].items()]


def _row(name: str, field: Node, is_required: bool | None) -> Node:
    inner = field.get("items", field)
    kinds = field.get("type", [])
    kinds = [kinds] if isinstance(kinds, str) else kinds
    notes = [wording.format(field[limit]) for limit, wording in _LIMITS.items() if limit in field]
    if field.get("format", "").startswith("date"):
        notes.append(f"ISO 8601 {field['format']}")
    if "enum" in inner:
        notes.append(", ".join(f"`{value}`" for value in inner["enum"] if value))
    if "default" in field and "items" not in field:
        notes.append(f"by default `{json.dumps(field['default'])}`")
    return {
        "name": name,
        "in": field.get("in"),
        "is_required": is_required,
        "is_list": "items" in field,
        "is_nullable": "null" in kinds or {"type": "null"} in field.get("oneOf", []),
        "shape": _shape_name(inner),
        "type": inner.get("type") if "items" in field else kinds and kinds[0],
        "description": _marked(field.get("description")),
        "notes": _marked("; ".join(notes)),
    }


def _json_part(message: Node) -> Node:
    return dict(message.get("content", {}).get("application/json", {}))


def _shape_name(schema: Node) -> str:
    first = next(iter(schema.get("allOf") or schema.get("oneOf") or [schema]))
    if "allOf" in first:
        return _shape_name(first)
    return str(first.get("$ref", "")).rpartition("/")[2]


def _marked(text: str | None) -> SafeString:
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text or "")))
