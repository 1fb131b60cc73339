"""Frozen dataclasses to JSON values and back."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

Value = TypeVar("Value")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: object) -> Any:
    kind: Any = type(value)
    return _adapter(kind).dump_python(value, mode="json", fallback=_plain_number, warnings=False)


def from_json(kind: type[Value], data: Any) -> Value:
    """Raises ValueError if `data` does not have the shape of `kind`."""
    key: Any = kind
    return _adapter(key).validate_python(data)


def _plain_number(value: Any) -> Any:
    return value.tolist()
