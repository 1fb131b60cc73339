"""Run the extractors in helper processes, so that a hang or a crash costs one document."""

import atexit
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from sources.reading.errors import NoArticleError
from sources.types import Document
from verifact.errors import UnavailableError, UnreadableError

MAX_HELPERS = 4
START_SECONDS = 60.0
PATIENCE_SECONDS = 1.0
"""Starting a helper costs as much as reading ten pages, so callers first wait for a busy one."""

COMMAND = [sys.executable, "-P", "-m", "sources.reading.helper"]


class _Helper:
    def __init__(self) -> None:
        paths = [str(Path(__file__).resolve().parents[2]), os.environ.get("PYTHONPATH", "")]
        self._process = subprocess.Popen(
            COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))},
        )
        self.is_ready = False

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: dict[str, Any], data: bytes, seconds: float) -> dict[str, Any]:
        if not self.is_ready:
            if self._exchange(b"", START_SECONDS) is None:
                raise UnavailableError("The process that reads pages could not be started.")
            self.is_ready = True
        header = json.dumps({**request, "length": len(data), "seconds": seconds})
        started = time.monotonic()
        answer = self._exchange(header.encode() + b"\n" + data, seconds)
        if answer is not None:
            return answer
        if time.monotonic() - started >= seconds:
            raise UnreadableError(f"Its text could not be extracted within {seconds:.0f} seconds.")
        raise UnreadableError("It crashed the text extractor.")

    def stop(self) -> None:
        self._process.kill()
        # Leaving the block closes the pipes and reaps the process.
        with suppress(OSError), self._process:
            pass

    def _exchange(self, message: bytes, seconds: float) -> dict[str, Any] | None:
        assert self._process.stdin and self._process.stdout
        watchdog = threading.Timer(seconds, self._process.kill)
        watchdog.daemon = True
        watchdog.start()
        answer = None
        try:
            with suppress(OSError, ValueError):
                self._process.stdin.write(message)
                self._process.stdin.flush()
                answer = json.loads(self._process.stdout.readline())
        finally:
            watchdog.cancel()
            if answer is None:
                self.stop()
        return answer


class _Pool:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._changed = threading.Condition()
        self._idle: list[_Helper] = []
        self._busy: dict[_Helper, float] = {}

    def warm_up(self) -> None:
        with self._changed:
            if not self._idle and not self._busy:
                self._idle.append(_Helper())

    def take(self) -> _Helper:
        with self._changed:
            while True:
                self._idle = [helper for helper in self._idle if helper.is_alive]
                if self._idle or self._all_are_stuck():
                    helper = self._idle.pop() if self._idle else _Helper()
                    self._busy[helper] = time.monotonic()
                    return helper
                self._changed.wait(PATIENCE_SECONDS / 4)

    def give_back(self, helper: _Helper) -> None:
        with self._changed:
            del self._busy[helper]
            self._idle.append(helper)
            self._changed.notify()

    def stop(self) -> None:
        with self._changed:
            while self._idle:
                self._idle.pop().stop()

    def _all_are_stuck(self) -> bool:
        long_ago = time.monotonic() - PATIENCE_SECONDS
        return len(self._busy) < MAX_HELPERS and all(
            helper.is_ready and since < long_ago for helper, since in self._busy.items()
        )


_pool = _Pool()
atexit.register(_pool.stop)
if hasattr(os, "register_at_fork"):
    # Two processes that shared a helper's pipes would read each other's answers.
    os.register_at_fork(after_in_child=_pool.forget)


def warm_up() -> None:
    """Start a helper without waiting for it, so that it is ready when the first page arrives."""
    _pool.warm_up()


def extract(kind: str, data: bytes, *, url: str, charset: str, seconds: float) -> Document:
    helper = _pool.take()
    try:
        answer = helper.ask({"kind": kind, "url": url, "charset": charset}, data, seconds)
    finally:
        _pool.give_back(helper)
    if "error" in answer:
        raise (NoArticleError if answer.get("no_article") else UnreadableError)(answer["error"])
    published = answer.pop("published")
    return Document(
        **answer, url=url, original=data, published=published and date.fromisoformat(published)
    )
