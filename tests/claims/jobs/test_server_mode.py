"""A desk's life: embedded, moved into Postgres, then served by real processes and real models."""

import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.support.installation import Installation, wait_until
from tests.support.servers import HOST, free_port

pytestmark = pytest.mark.models

SEED = """
from accounts.models import User
from evidence.library.sample import install_sample_once
from tests.support.records import finished_check

User.objects.create_user("editor")
install_sample_once()
finished_check()
"""


def counts(connection, tables):
    return {t: connection.execute(f'SELECT count(*) FROM "{t}"').fetchone()[0] for t in tables}


def answers(url):
    try:
        return httpx.get(url, trust_env=False).json()
    except httpx.TransportError:
        return None


@pytest.fixture
def desk(tmp_path):
    with Installation(tmp_path, VERIFACT_JOB_LEASE_SECONDS="10") as installation:
        yield installation


def test_a_moved_desk_checks_claims_on_a_worker(desk, postgres_server, redis_server):
    desk.run("migrate")
    desk.run("shell", "-c", SEED)
    url = postgres_server.url(postgres_server.new_database())
    desk.settings.update(DATABASE_URL=url, REDIS_URL=redis_server.url())

    desk.run("move-to-postgres")

    with (
        closing(sqlite3.connect(desk.home / "verifact.sqlite3")) as old,
        psycopg.connect(url) as new,
    ):
        tables = new.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        names = [name for (name,) in tables]
        assert counts(new, names) == counts(old, names)
        assert counts(new, ["claims_citation"]) == {"claims_citation": 2}
    assert "already holds" in desk.run("move-to-postgres", check=False).stderr

    port = free_port()
    site = f"http://{HOST}:{port}"
    worker, web = desk.start("worker"), desk.start("serve", "--port", port)
    wait_until(lambda: (answers(f"{site}/api/health") or {}).get("models_loaded"), "the worker")

    def verdict_on(claim):
        reply = httpx.post(f"{site}/api/check", json={"claim": claim}, timeout=300, trust_env=False)
        return reply.json().get("verdict") or reply.text

    assert verdict_on("The Eiffel Tower was completed in 1889.") == "LIKELY TRUE"
    redis_server.stop()
    postgres_server.crash()
    postgres_server.start()
    assert verdict_on("Sydney is the capital of Australia.") == "LIKELY FALSE"

    if (maps := Path(f"/proc/{web.pid}/maps")).exists():
        assert "libtorch" not in maps.read_text()
    for process in (worker, web):
        process.terminate()
    assert (worker.wait(60), web.wait(60)) == (0, 0), desk.log


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DATABASE_URL": "mysql://host/name"}, "DATABASE_URL must be"),
        ({"REDIS_URL": "host:6379"}, "REDIS_URL must be"),
    ],
)
def test_a_malformed_address_is_named(desk, settings, cause):
    assert cause in desk.run("worker", check=False, **settings).stderr
