"""Where data and jobs are kept: in the data folder, or in Postgres and Redis."""

from typing import Any
from urllib.parse import unquote, urlsplit

import environ

from verifact.settings import env
from verifact.settings.home import VERIFACT_HOME

VERIFACT_EMBEDDED_DATABASE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": VERIFACT_HOME / "verifact.sqlite3",
    "OPTIONS": {
        # Writers queue for the lock up front; upgrading a read lock would fail at once.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    },
}


def _postgres(url: str) -> dict[str, Any]:
    parts = urlsplit(url)
    if parts.scheme not in {"postgres", "postgresql"} or not unquote(parts.path).strip("/"):
        raise ValueError(parts.scheme)
    database: dict[str, Any] = environ.Env.db_url_config(url)
    # A server that vanishes is noticed within a minute, not after the system's two hours.
    patience = {"connect_timeout": 5, "keepalives_idle": 20, "keepalives_interval": 4}
    return database | {"OPTIONS": patience | database.get("OPTIONS", {})}


def _redis(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in {"redis", "rediss", "unix"} or parts.port == 0:
        raise ValueError(parts.scheme)
    return url


DATABASES = {
    "default": env.parsed(
        "DATABASE_URL",
        dict(VERIFACT_EMBEDDED_DATABASE),
        _postgres,
        "an address such as postgres://user:password@host:5432/verifact",
    )
}
REDIS_URL = env.parsed("REDIS_URL", "", _redis, "an address such as redis://host:6379/0")

VERIFACT_SERVER_MODE = bool(REDIS_URL)
"""Checks run in `verifact worker` processes, and web processes load no model."""

RQ_QUEUES = {name: {"URL": REDIS_URL} for name in ("checks", "calls") if REDIS_URL}
RQ_SHOW_ADMIN_LINK = False

VERIFACT_JOB_DEADLINE_SECONDS = env.integer("VERIFACT_JOB_DEADLINE_SECONDS", 900, minimum=1)
VERIFACT_JOB_LEASE_SECONDS = env.integer("VERIFACT_JOB_LEASE_SECONDS", 30, minimum=2)
VERIFACT_JOB_ATTEMPTS = env.integer("VERIFACT_JOB_ATTEMPTS", 3, minimum=1)

VERIFACT_CROSS_LANGUAGE_SEARCH = env.flag("VERIFACT_CROSS_LANGUAGE_SEARCH")
