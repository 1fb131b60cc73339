"""Log lines that carry their request and job ids, and never a key."""

import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

from verifact.request_id import current_request_id

HIDDEN = "[hidden]"

_job_id: ContextVar[str] = ContextVar("job_id", default="")

_SECRET_SETTING = re.compile(r"KEY|SECRET|TOKEN|PASSWORD")
_SHORTEST_SECRET = 8
_SECRET_SHAPES = re.compile(
    r"""(?<=[?&]key=)[^&\s"']+ | (?<=Bearer\ )[^\s"']+ | (?<=://)[^/\s:@]*:[^/\s@]+(?=@)
    | \b(?:whsec|vf)_[\w+/=-]{16,} | (?<=/welcome/)\S+""",
    re.VERBOSE,
)


@contextmanager
def logging_job(job_id: str) -> Iterator[None]:
    token = _job_id.set(job_id)
    try:
        yield
    finally:
        _job_id.reset(token)


def without_secrets(text: str) -> str:
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and _SECRET_SETTING.search(name):
            text = text.replace(value, HIDDEN)
    return _SECRET_SHAPES.sub(HIDDEN, text)


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.fields(record), ensure_ascii=False)

    def fields(self, record: logging.LogRecord) -> dict[str, str]:
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "request_id": current_request_id(record),
            "job_id": _job_id.get(),
            "message": without_secrets(record.getMessage()),
            "exception": without_secrets(trace),
        }
        return {name: value for name, value in fields.items() if value}


class TextFormatter(JsonFormatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = self.fields(record)
        trace = fields.pop("exception", "")
        # A line break in someone's text must not pass for a new log line.
        line = " ".join(" ".join(fields.values()).split())
        return f"{line}\n{trace}".rstrip()
