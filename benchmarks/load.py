"""Drive a running desk with concurrent clients, and account for all that it accepted.

python -m benchmarks.load embedded
python -m benchmarks.load server

The server mode needs the Postgres, pgvector and Redis programs: see docs/deployment.md.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import django
import httpx
import yaml

from benchmarks.faults import account_for, wait_for_ended
from benchmarks.load_clients import Client, Editor, Partner, Reader
from tests.support.installation import ROOT, Installation, wait_until
from tests.support.servers import HOST, Postgres, Redis, free_port

PARTNERS = 5
LOW_RATE = 10
"""Of one partner, who is sure to pass it."""
FIRST_CHECK = {"claim": "The Eiffel Tower was completed in 1889.", "depth": "fast"}
SETTINGS = {
    # Each client gives an address of its own, as if through a proxy.
    "VERIFACT_TRUSTED_PROXIES": "1",
    # Short queues fill within the run, even on a slow machine, and drain soon after it.
    "VERIFACT_MAX_QUEUED": "20",
    "VERIFACT_MAX_QUEUED_BATCH": "20",
}


@contextmanager
def running_desk(mode: str, port: int, workers: int) -> Iterator[Installation]:
    with ExitStack() as stack:
        settings = dict(SETTINGS)
        if mode == "server":
            settings["DATABASE_URL"] = stack.enter_context(Postgres()).url()
            settings["REDIS_URL"] = stack.enter_context(Redis()).url()
        home = stack.enter_context(tempfile.TemporaryDirectory())
        desk = stack.enter_context(Installation(home, **settings))
        desk.run("migrate")
        if mode == "server":
            stack.enter_context(_gunicorn(desk, port))
            for _ in range(workers):
                desk.start("worker")
        else:
            desk.start("serve", "--port", port)
        yield desk


@contextmanager
def _gunicorn(desk: Installation, port: int) -> Iterator[None]:
    """As docker-compose.yml starts it."""
    command = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["web"][
        "command"
    ]
    command = [word.replace("0.0.0.0:8000", f"{HOST}:{port}") for word in command]
    with (
        (desk.home / "log").open("a") as log,
        subprocess.Popen(
            [sys.executable, "-m", *command],
            cwd=desk.home,
            env=os.environ | desk.settings,
            stderr=log,
        ) as process,
    ):
        try:
            yield
        finally:
            process.terminate()


def warm_up(site: str, workers: int) -> str:
    """The id of the one check that it makes."""

    def is_ready() -> bool:
        with suppress(httpx.TransportError):
            return bool(http.get("/ready").json().get("workers") == workers)
        return False

    with httpx.Client(base_url=site, timeout=600, trust_env=False) as http:
        wait_until(is_ready, "the desk to start")
        http.get("/").raise_for_status()
        http.post("/api/warmup").raise_for_status()
        return str(http.post("/api/check", json=FIRST_CHECK).raise_for_status().json()["id"])


def make_clients(site: str, count: int) -> list[Client]:
    """Of every ten, five are partners, four are readers and one is an editor."""
    from django.test import Client as Browser

    from accounts import models as accounts
    from claims.api.keys import issue_key
    from claims.api.models import ApiKey, Scope

    keys = []
    for number in range(PARTNERS):
        partner = accounts.Partner.objects.create(name=f"Partner {number}")
        key = ApiKey(partner=partner, scopes=Scope.values)
        if number == 0:
            key.requests_per_minute = LOW_RATE
        keys.append(issue_key(actor=accounts.OPERATOR, key=key))
    browser = Browser()
    browser.force_login(
        accounts.User.objects.create_user("editor", role=accounts.Role.EDITOR),
        "django.contrib.auth.backends.ModelBackend",
    )
    session = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}

    def client(number: int) -> Client:
        if number % 2:
            return Partner(site, number, {"Authorization": f"Bearer {keys[number % PARTNERS]}"})
        return Reader(site, number) if number % 10 else Editor(site, number, session)

    return [client(number) for number in range(count)]


def account(accepted: list[str]) -> dict[str, Any]:
    from claims.models import Check

    started, waiting = time.monotonic(), Check.objects.filter(status__in=Check.OPEN).count()
    wait_for_ended(Check.objects.count())
    stored = list(Check.objects.filter(public_id__in=accepted).values_list("pk", flat=True))
    checks = account_for(stored)
    return {
        "accepted": len(accepted),
        "lost": len(accepted) - len(stored) + checks["lost"] + checks["stuck"],
        "duplicated": checks["duplicated"],
        "stored_though_refused": Check.objects.count() - len(stored),
        "open_at_the_end": waiting,
        "seconds_to_drain": round(time.monotonic() - started),
    }


def report(clients: list[Client], log: str) -> dict[str, Any]:
    def total(name: str) -> dict[Any, int]:
        return dict(sorted(sum((getattr(c.tally, name) for c in clients), Counter()).items()))

    def spread(kind: str) -> dict[str, float]:
        times = sorted(each for client in clients for each in client.tally.seconds[kind])
        return {"median": round(statistics.median(times), 2), "most": round(times[-1], 2)}

    kinds = sorted({kind for client in clients for kind in client.tally.seconds})
    return {
        "requests": sum(total("statuses").values()),
        **{name: total(name) for name in ("statuses", "refusals", "faults")},
        "database_locked": len(re.findall("database is locked", log)),
        "tracebacks": log.count("Traceback (most recent call last)"),
        "seconds": {kind: spread(kind) for kind in kinds},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=["embedded", "server"])
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--workers", type=int, default=2, help="in server mode")
    arguments = parser.parse_args()
    port, workers = free_port(), arguments.workers if arguments.mode == "server" else 1
    site = f"http://{HOST}:{port}"
    with running_desk(arguments.mode, port, workers) as desk:
        os.environ.update(desk.settings)
        django.setup()
        clients = make_clients(site, arguments.clients)
        first = warm_up(site, workers)
        until = time.monotonic() + arguments.seconds
        with ThreadPoolExecutor(len(clients)) as threads:
            list(threads.map(lambda client: client.run(until), clients))
        checks = account([first, *(each for c in clients for each in c.tally.accepted)])
        figures = {"mode": arguments.mode, **checks, **report(clients, desk.log)}
        failures = "lost duplicated stored_though_refused faults database_locked tracebacks"
        is_sound = not any(figures[name] for name in failures.split())
        if not is_sound:
            print(desk.log, file=sys.stderr)
    print(json.dumps(figures))
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
