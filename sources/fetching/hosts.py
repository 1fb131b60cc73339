"""Good manners towards each site: its robots.txt, and a gentle pace."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from urllib.parse import urlsplit

from protego import Protego

from sources.fetching.clients import ROBOT_NAME
from sources.fetching.errors import PageRefusedError, PageUnavailableError
from verifact.net import Client, RedirectLoopError, TimedOutError, UnreachableError
from verifact.net.transport import Deadline

GAP_SECONDS = 0.1
MAX_CRAWL_DELAY_SECONDS = 2.0
MAX_HOLD_SECONDS = 3600.0
AT_ONCE = 2
STALLED_SECONDS = 1.0
"""A request this old gives up its place, so that two hanging pages do not block a whole site."""
AT_ONCE_WITH_STALLED = 6

ROBOTS_BYTES = 512 * 1024
ROBOTS_REDIRECTS = 5
ROBOTS_KEPT_SECONDS = 3600.0
ROBOTS_FAILURE_KEPT_SECONDS = 10.0


class Site:
    """What this process knows about one origin."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._name = urlsplit(origin).netloc
        self._changed = threading.Condition()
        self._started: list[float] = []
        self._next_start = 0.0
        self._gap = GAP_SECONDS
        self._reading_rules = threading.Lock()
        self._rules: Protego | str = ""
        """The rules, or why they could not be had."""
        self._rules_expire = 0.0

    def check_robots(self, url: str, client: Client, deadline: Deadline) -> None:
        if not self._reading_rules.acquire(timeout=deadline.left):
            raise PageUnavailableError(f"{self._name} did not finish answering in time.")
        try:
            if time.monotonic() >= self._rules_expire:
                self._read_rules(client, deadline)
            rules = self._rules
        finally:
            self._reading_rules.release()
        if isinstance(rules, str):
            raise PageUnavailableError(rules)
        if not rules.can_fetch(url, ROBOT_NAME):
            raise PageRefusedError(f"The robots.txt of {self._name} forbids reading it.")

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        """Wait until a request may start."""
        limit = time.monotonic() + patience
        with self._changed:
            while not self._is_free(now := time.monotonic()):
                if max(now, self._next_start) >= limit:
                    raise PageUnavailableError(f"{self._name} is busy, or asked us to wait.")
                self._changed.wait(GAP_SECONDS / 2)
            self._started.append(now)
            self._next_start = now + self._gap
        try:
            yield
        finally:
            with self._changed:
                self._started.remove(now)
                self._changed.notify()

    def hold(self, seconds: float) -> None:
        with self._changed:
            resume_at = time.monotonic() + min(seconds, MAX_HOLD_SECONDS)
            self._next_start = max(self._next_start, resume_at)

    def _is_free(self, now: float) -> bool:
        young = sum(now - started < STALLED_SECONDS for started in self._started)
        has_room = young < AT_ONCE and len(self._started) < AT_ONCE_WITH_STALLED
        return has_room and now >= self._next_start

    def _read_rules(self, client: Client, deadline: Deadline) -> None:
        try:
            rules = Protego.parse(self._download_rules(client, deadline))
        except (TimedOutError, UnreachableError, PageUnavailableError) as error:
            self._rules, kept = error.message, ROBOTS_FAILURE_KEPT_SECONDS
        else:
            self._rules, kept = rules, ROBOTS_KEPT_SECONDS
            asked = rules.crawl_delay(ROBOT_NAME) or 0
            self._gap = max(GAP_SECONDS, min(asked, MAX_CRAWL_DELAY_SECONDS))
        self._rules_expire = time.monotonic() + kept

    def _download_rules(self, client: Client, deadline: Deadline) -> str:
        """By RFC 9309: a missing file allows everything, and a failing server nothing."""
        try:
            reply = client.get(
                f"{self._origin}/robots.txt",
                seconds=deadline.left,
                max_bytes=ROBOTS_BYTES,
                truncate=True,
                redirects=ROBOTS_REDIRECTS,
            )
        except RedirectLoopError:
            return ""
        if reply.status >= 500:
            raise PageUnavailableError(
                f"{self._name} answered HTTP {reply.status} when asked for its robots.txt."
            )
        return reply.content.decode("utf-8-sig", "replace") if reply.ok else ""


_sites = lru_cache(maxsize=2048)(Site)
_finding = threading.Lock()


def site_of(url: str) -> Site:
    parts = urlsplit(url)
    with _finding:
        return _sites(f"{parts.scheme}://{parts.netloc}")


def forget_sites() -> None:
    _sites.cache_clear()
