"""Read settings from the environment or `.env`. A malformed one stops start-up with its name."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")

_FLAGS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)

if Path(".env").is_file():
    environ.Env.read_env(".env", encoding="utf-8-sig")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def parsed(name: str, default: Value, parse: Callable[[str], Value], expected: str) -> Value:
    """`parse` raises ValueError or KeyError. The value may be a key, so it is not shown."""
    raw = text(name)
    try:
        return parse(raw) if raw else default
    except (ValueError, KeyError) as error:
        raise ImproperlyConfigured(f"The setting {name} must be {expected}.") from error


def flag(name: str, default: bool = False) -> bool:
    return parsed(name, default, lambda raw: _FLAGS[raw.lower()], "1 or 0")


def integer(name: str, default: int, *, minimum: int = 0) -> int:
    expected = f"a whole number, {minimum} or more"
    return parsed(name, default, lambda raw: _at_least(int(raw), minimum), expected)


def number(name: str, default: float, *, minimum: float = 0) -> float:
    expected = f"a number, {minimum} or more"
    return parsed(name, default, lambda raw: _at_least(float(raw), minimum), expected)


def choice(name: str, default: str, choices: Collection[str]) -> str:
    known = {option: option for option in choices}
    return parsed(name, default, lambda raw: known[raw.lower()], f"one of {', '.join(choices)}")


def items(name: str, default: Collection[str] = ()) -> list[str]:
    """A comma-separated list."""
    return [item.strip() for item in text(name).split(",") if item.strip()] or list(default)


def url(name: str, default: str = "") -> str:
    """An http or https address, without a closing slash."""
    return parsed(name, default, _web_address, "an address that starts with http:// or https://")


Number = TypeVar("Number", int, float)


def _at_least(value: Number, minimum: float) -> Number:
    if not minimum <= value < float("inf"):
        raise ValueError(value)
    return value


def _web_address(raw: str) -> str:
    parts = urlsplit(raw)
    if parts.scheme not in {"http", "https"} or not parts.hostname or parts.port == 0:
        raise ValueError(raw)
    return raw.rstrip("/")
