"""Fixtures for throwaway servers. A test that uses one is marked `services`.

VERIFACT_TEST_POSTGRES=1 runs the database tests, and only those, on Postgres.
VERIFACT_TEST_REQUIRE_SERVICES=1 makes a missing program a failure instead of a skip.
"""

import os
from contextlib import ExitStack

import pytest

from tests.support.servers import NotInstalledError, Postgres, Redis

_SERVERS = {"postgres_server", "redis_server"}
_DATABASE = {"db", "transactional_db", "live_server"}


@pytest.fixture(scope="session")
def postgres_server():
    yield from _running(Postgres())


@pytest.fixture
def redis_server():
    yield from _running(Redis())


@pytest.fixture
def server_mode(settings, redis_server, monkeypatch):
    """This process as a web process of the server mode."""
    import threading

    from claims.jobs import calls, dispatch

    settings.REDIS_URL, settings.VERIFACT_SERVER_MODE = redis_server.url(), True
    settings.RQ_QUEUES = {name: {"URL": redis_server.url()} for name in ("checks", "calls")}
    monkeypatch.setattr(calls, "has_models", threading.Event())
    monkeypatch.setattr(dispatch, "_quiet_until", 0.0)
    return redis_server


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if _SERVERS & set(item.fixturenames):
            item.add_marker(pytest.mark.services)
    if os.environ.get("VERIFACT_TEST_POSTGRES"):
        config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
        items[:] = filter(_uses_database, items)


def _uses_database(item):
    return bool(item.get_closest_marker("django_db") or _DATABASE & set(item.fixturenames))


def _running(server):
    with ExitStack() as stack:
        try:
            stack.enter_context(server)
        except NotInstalledError as error:
            is_required = os.environ.get("VERIFACT_TEST_REQUIRE_SERVICES")
            (pytest.fail if is_required else pytest.skip)(str(error))
        yield server
