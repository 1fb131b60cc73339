"""The readers, partners and editors of the load benchmark."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import httpx

PATIENCE_SECONDS = 330
LONGEST_PAUSE_SECONDS = 0.5
OVERLOAD = {429, 503}
# Claims repeat, so that requests meet on the same rows.
YEARS = range(1800, 1900)


@dataclass
class Tally:
    accepted: list[str] = field(default_factory=list)
    """The id of each check that the desk said it had taken."""
    statuses: Counter[int] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


class Client:
    """Sends one request after another. It ignores Retry-After, to keep the pressure up."""

    def __init__(self, site: str, number: int, headers: dict[str, str] | None = None) -> None:
        self.tally = Tally()
        self._chance = random.Random(number)
        self._http = httpx.Client(
            base_url=site,
            headers={"X-Forwarded-For": f"198.51.100.{number % 250}", **(headers or {})},
            timeout=PATIENCE_SECONDS,
            verify=False,
            trust_env=False,
            # A server closes idle connections, and a request that races with that is cut off.
            limits=httpx.Limits(keepalive_expiry=1),
        )

    def habits(self) -> dict[Callable[[], object], int]:
        """What it does, and how often."""
        raise NotImplementedError

    def run(self, until: float) -> None:
        actions, weights = zip(*self.habits().items(), strict=True)
        with self._http:
            while time.monotonic() < until:
                self._chance.choices(actions, weights)[0]()
                time.sleep(self._chance.uniform(0, LONGEST_PAUSE_SECONDS))

    def check_and_wait(self) -> None:
        body = {**self._item(), "depth": "fast"}
        if reply := self._send("check and wait", "POST", "/api/check", json=body):
            self.tally.accepted.append(reply.json()["id"])

    def _item(self) -> dict[str, Any]:
        year = self._chance.choice(YEARS)
        evidence = [f"The harbour bridge was opened to traffic in {year}."]
        return {"claim": f"The harbour bridge opened in {year}.", "evidence": evidence}

    def _read(self, *paths: str) -> httpx.Response | None:
        return self._send("read", "GET", self._chance.choice(paths))

    def _latest(self, path: str) -> list[str]:
        return [path.format(each) for each in self.tally.accepted[-3:]]

    def _send(self, kind: str, method: str, path: str, **options: Any) -> httpx.Response | None:
        """The reply, unless it was a refusal or a fault."""
        started = time.monotonic()
        try:
            reply = self._http.request(method, path, **options)
        except httpx.HTTPError as error:
            self.tally.faults[f"{kind}: {type(error).__name__}"] += 1
            return None
        self.tally.statuses[reply.status_code] += 1
        is_refusal = reply.status_code in OVERLOAD and "Retry-After" in reply.headers
        self.tally.seconds["refusal" if is_refusal else kind].append(time.monotonic() - started)
        if is_refusal:
            body = reply.json() if path.startswith("/api/") else {}
            self.tally.refusals[body.get("error", {}).get("code", "on a page")] += 1
            if "id" in body:
                self.tally.accepted.append(body["id"])
        elif reply.is_error:
            self.tally.faults[f"{kind}: {reply.status_code}"] += 1
        return None if reply.is_error else reply


class Reader(Client):
    def habits(self) -> dict[Callable[[], object], int]:
        return {self.check_and_wait: 1, self.submit: 1, self.browse: 6}

    def submit(self) -> None:
        if "csrftoken" not in self._http.cookies:
            self._read("/")
        form = {
            "claim": self._item()["claim"],
            "csrfmiddlewaretoken": self._http.cookies.get("csrftoken"),
        }
        if reply := self._send("submit", "POST", "/", data=form):
            self.tally.accepted.append(reply.headers["Location"].split("/")[-2])

    def browse(self) -> None:
        self._read("/", "/fact-checks/", "/api/health", *self._latest("/checks/{}/"))


class Partner(Client):
    def habits(self) -> dict[Callable[[], object], int]:
        return {self.check_and_wait: 2, self.submit: 4, self.batch: 1, self.match: 1, self.poll: 16}

    def submit(self) -> None:
        if reply := self._queue("/api/v1/checks", self._item()):
            self.tally.accepted.append(reply.json()["id"])

    def batch(self) -> None:
        if reply := self._queue("/api/v1/batches", {"items": [self._item() for _ in range(3)]}):
            self.tally.accepted += [check["id"] for check in reply.json()["checks"]]

    def match(self) -> None:
        self._send("match", "POST", "/api/v1/matches", json={"text": self._item()["claim"]})

    def poll(self) -> None:
        lists = ("/api/v1/checks", "/api/v1/claims", "/api/v1/changes")
        self._read(*lists, *self._latest("/api/v1/checks/{}"))

    def _queue(self, path: str, body: dict[str, Any]) -> httpx.Response | None:
        headers = {"Idempotency-Key": self._chance.randbytes(8).hex()}
        return self._send("submit", "POST", path, json={**body, "depth": "fast"}, headers=headers)


class Editor(Client):
    def habits(self) -> dict[Callable[[], object], int]:
        return {self.browse: 3, self.probe: 1}

    def browse(self) -> None:
        self._read("/desk/", "/desk/?q=bridge")

    def probe(self) -> None:
        self._send("probe", "GET", self._chance.choice(["/live", "/ready"]))
