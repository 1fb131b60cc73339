"""VERIFACT_TEST_ALL_LIMITS=1 adds the slow trials, which take a few minutes."""

import inspect
import json
import os
import re
import resource
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

from evidence.factchecks.files import read_reviews
from tests.limits import desk, files, pages, rates, requests  # noqa: F401
from tests.limits.registry import LIMITS, MEGABYTE
from tests.support.fact_checks import claim_review
from tests.support.installation import ROOT
from verifact.errors import VeriFactError
from verifact.nlp.entities import find_names

MEMORY_BYTES = 1024 * MEGABYTE
REFUSAL_SECONDS = 10
SLOW_SECONDS = 120
TRIES_ALL = bool(os.environ.get("VERIFACT_TEST_ALL_LIMITS"))

_SIZE_OF_PROCESS = Path("/proc/self/statm")


@contextmanager
def capped(seconds, memory=MEMORY_BYTES):
    """Caps the processor time, and the memory beyond what this process holds already."""
    if not _SIZE_OF_PROCESS.exists():
        pytest.skip("The cap on memory needs Linux.")
    held = int(_SIZE_OF_PROCESS.read_text().split()[0]) * resource.getpagesize()
    before = resource.getrlimit(resource.RLIMIT_AS)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail(f"Over {seconds} CPU seconds."))
    resource.setrlimit(resource.RLIMIT_AS, (held + memory, before[1]))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        resource.setrlimit(resource.RLIMIT_AS, before)
        signal.signal(signal.SIGPROF, handler)


def trials():
    for each in LIMITS:
        for step in each.sizes:
            if step not in each.slow.split() or TRIES_ALL:
                marks = [pytest.mark.django_db] if "db" in fixtures_of(each) else []
                yield pytest.param(each, step, id=f"{each.what}: {step}", marks=marks)


def fixtures_of(limit):
    return list(inspect.signature(limit.attempt).parameters)[1:]


def load_models(models):
    for model in models.resident():
        model.load()
    find_names("Oslo")


def test_the_table_gives_every_limit_as_the_code_has_it():
    rows = re.findall(r"^\| (.+?) \| (\d.*?) \|", (ROOT / "docs/limits.md").read_text(), re.M)
    assert sorted(rows) == sorted((x.what, f"{x.number} {x.unit}".strip()) for x in LIMITS)


def test_the_caps_hold():
    with capped(1), pytest.raises(MemoryError):
        bytearray(2 * MEMORY_BYTES)
    with pytest.raises(pytest.fail.Exception), capped(0.01):
        while True:
            pass


@pytest.mark.parametrize(("limit", "step"), list(trials()))
def test_a_limit(limit, step, request):
    size, given = limit.sizes[step], [request.getfixturevalue(name) for name in fixtures_of(limit)]
    if limit.needs_models and step == "at":
        load_models(request.getfixturevalue("models"))
    with capped(SLOW_SECONDS if step in limit.slow.split() else REFUSAL_SECONDS):
        if limit.cuts:
            assert limit.attempt(size, *given) == limit.most
        elif step == "at":
            limit.attempt(size, *given)
        else:
            with pytest.raises(VeriFactError) as refusal:
                limit.attempt(size, *given)
            said = refusal.value.message.replace(",", "")
            assert re.search(limit.says or rf"\b{limit.number.replace(',', '')}\b", said)


def test_a_feed_is_read_in_far_less_memory_than_its_size(tmp_path):
    megabytes = 250 if TRIES_ALL else 2
    review = claim_review(url="https://checks.example/moon", datePublished="2024-03-25")
    entry = json.dumps({"item": [review]}).ljust(2047) + ","
    with (path := tmp_path / "feed.json").open("w") as feed:
        feed.write('{"@type": "DataFeed", "dataFeedElement": [')
        feed.writelines(entry * 512 for _ in range(megabytes))
        feed.write("{}]}")
    with capped(SLOW_SECONDS, memory=50 * MEGABYTE):
        assert sum(each.rating == "False" for each in read_reviews(path)) == 512 * megabytes
