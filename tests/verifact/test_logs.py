import json
import logging

import pytest

from verifact.logs import JsonFormatter, TextFormatter, logging_job, without_secrets
from verifact.request_id import request_id


def record(message):
    return logging.LogRecord("claims.jobs", logging.WARNING, "", 0, message, (), None)


def test_a_line_carries_its_request_and_job():
    token = request_id.set("request-1")
    with logging_job("job-1"):
        line = json.loads(JsonFormatter().format(record("Slow.")))
    request_id.reset(token)
    assert (line["request_id"], line["job_id"], line["message"]) == ("request-1", "job-1", "Slow.")


def test_a_line_break_cannot_forge_a_line():
    assert "\n" not in TextFormatter().format(record("Not found: /a\nERROR forged"))


@pytest.mark.parametrize(
    "text",
    [
        "refused: from-the-environment",
        "GET /claims:search?query=tea&key=hunter2hunter2&page=2",
        "Authorization: Bearer hunter2hunter2",
        "cannot reach postgres://verifact:hunter2hunter2@db/verifact",
        "signed with whsec_hunter2hunter2hunter2",
    ],
)
def test_keys_are_hidden(text, monkeypatch):
    monkeypatch.setenv("TAVILY_API_KEY", "from-the-environment")
    shown = without_secrets(text)
    assert "[hidden]" in shown
    assert "hunter2" not in shown
    assert "from-the-environment" not in shown
