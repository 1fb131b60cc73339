"""No container engine is needed: the compose file's own commands run as plain processes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.installation import ROOT, Installation, wait_until
from tests.support.servers import HOST, NotInstalledError, free_port, program

PUBLIC = {"VERIFACT_BASE_URL": "https://desk.example.org", "VERIFACT_TRUSTED_PROXIES": "1"}


@pytest.fixture
def services():
    try:
        compose = program("docker-compose")
    except NotInstalledError as error:
        (pytest.fail if os.environ.get("VERIFACT_TEST_REQUIRE_SERVICES") else pytest.skip)(
            str(error)
        )
    output = subprocess.check_output(
        [compose, "config", "--format=json"], cwd=ROOT, env=os.environ | {"POSTGRES_PASSWORD": "x"}
    )
    return json.loads(output)["services"]


def workers_at(site):
    try:
        return httpx.get(f"{site}/ready", trust_env=False, timeout=60).json().get("workers")
    except httpx.TransportError:
        return None


@pytest.mark.models
def test_the_composed_services_check_a_claim(services, postgres_server, redis_server, tmp_path):
    database, port = postgres_server.url(postgres_server.new_database()), free_port()
    desk = Installation(tmp_path, DATABASE_URL=database, REDIS_URL=redis_server.url(), **PUBLIC)
    desk.settings["VERIFACT_ANONYMOUS_PER_MINUTE"], site = "1", f"http://{HOST}:{port}"

    def start(name):
        command = [
            word.replace("0.0.0.0:8000", f"{HOST}:{port}") for word in services[name]["command"]
        ]
        command[0] = str(Path(sys.executable).with_name(command[0]))
        return subprocess.Popen(command, cwd=tmp_path, env=os.environ | desk.settings)

    def through_proxy(method, path, forwarded="198.51.100.1", **options):
        headers = {"X-Forwarded-Proto": "https", "X-Forwarded-For": forwarded}
        return httpx.request(
            method, site + path, headers=headers, timeout=300, trust_env=False, **options
        )

    assert start("setup").wait(600) == 0
    assert "no issues" in desk.run("check", "--deploy", "--fail-level=WARNING").stdout
    processes = [start(name) for name in ("web", "worker", "scheduler")]
    try:
        wait_until(lambda: workers_at(site), "a worker")
        claim = {"claim": "The Eiffel Tower was completed in 1889.", "depth": "fast"}
        assert through_proxy("POST", "/api/check", json=claim).json()["verdict"] == "LIKELY TRUE"
        assert through_proxy("GET", "/static/verifact/base.css").status_code == 200

        def status_for(forwarded):
            body = {"claim": "Is it so?"}
            return through_proxy("POST", "/api/check", forwarded, json=body).status_code

        assert status_for("198.51.100.2") == 200
        assert status_for("203.0.113.9, 198.51.100.2") == 429
    finally:
        for process in processes:
            process.terminate()
    assert [process.wait(120) for process in processes] == [0, 0, 0]
