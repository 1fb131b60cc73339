"""One warm worker of the speed benchmark. Each method has a process, and so a peak, of its own."""

import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context
from typing import Any

import django
import psutil

_PACKAGES = ("claims", "evidence", "sources", "verifact")
_spent: Counter[str] = Counter()


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    """With those of the processes that extract text."""
    stages: Mapping[str, float]
    pages: int
    quotes: tuple[str, ...]
    escalated: bool
    peak_mb: float
    model_seconds: float
    model_operations: float


@contextmanager
def worker(environment: Mapping[str, str]) -> Iterator[ProcessPoolExecutor]:
    with tempfile.TemporaryDirectory() as home:
        arguments = ({**environment, "VERIFACT_HOME": home},)
        with ProcessPoolExecutor(1, get_context("spawn"), _start, arguments) as pool:
            yield pool


def check(claim: str, method: str, depth: str = "auto", *, is_repeat: bool = False) -> Run:
    """From the claim's arrival to its stored verdict."""
    from accounts.models import OPERATOR
    from claims.jobs.runner import run_check
    from claims.models import ReusableVerdict
    from claims.options import CheckOptions
    from claims.sent import Sent
    from claims.services.submissions import submit
    from claims.services.verdicts import findings_of
    from claims.types import Depth, MethodOptions
    from sources.search.models import CachedSearch

    _empty_memory()
    if not is_repeat:
        CachedSearch.objects.all().delete()
        ReusableVerdict.objects.all().delete()
    _spent.clear()
    options = CheckOptions(MethodOptions(method, Depth(depth)), max_results=10)
    cpu, started = _cpu_seconds(), time.perf_counter()
    run = submit(actor=OPERATOR, sent=Sent(claim=claim), options=options)
    run_check(run.pk)
    seconds, cpu = time.perf_counter() - started, _cpu_seconds() - cpu
    entry = run.entries.get()
    if (verdict := entry.verdict) is None:
        raise RuntimeError(f"The check of {claim!r} failed: {entry.error_message}")
    return Run(
        seconds,
        cpu,
        {**verdict.timings, "storing": seconds - sum(verdict.timings.values())},
        verdict.sources_analyzed,
        tuple(reading.excerpt.quote for reading in findings_of(verdict).readings),
        "large_nli" in verdict.model_versions,
        _peak_mb(),
        _spent["seconds"],
        _spent["operations"],
    )


def read_every_passage(claim: str, text: str, title: str = "") -> list[str]:
    """The quotes that the default method would cite from a page if it had no limits."""
    from claims.methods import build_method
    from claims.types import Depth, MethodOptions
    from evidence.runtime import get_models
    from evidence.types import SourceText, Statement

    options = MethodOptions(depth=Depth.FAST, without=frozenset({"limits", "parts"}))
    page = SourceText(id="page", text=text, title=title)
    findings = build_method(options, get_models()).read(Statement(claim), [page])
    return [reading.excerpt.quote for reading in findings.readings]


def _start(environment: Mapping[str, str]) -> None:
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="verifact.settings")
    django.setup()
    from accounts.commands import prepare_embedded_database

    prepare_embedded_database()
    _meter_inference()


def _empty_memory() -> None:
    """Texts recur among the claims, and a repeat may go to another worker."""
    from claims.methods.default import PROCESS_MEMO

    PROCESS_MEMO.clear()
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in _PACKAGES:
            for value in list(vars(module).values()):
                # An unbounded cache holds set-up, such as weights. A bounded one holds results.
                if "cache_info" in dir(type(value)) and value.cache_info().maxsize:
                    value.cache_clear()


def _meter_inference() -> None:
    """Count the time in the tuned models, and the dense layers' operations on real tokens."""
    from verifact.nlp.tuned.checkpoint import Checkpoint
    from verifact.nlp.tuned.session import Session

    look_up, each = Checkpoint.word_vectors, Session.each

    def counted(model: Checkpoint, tokens: Any) -> Any:
        width, wide = model.config["hidden_size"], model.config["intermediate_size"]
        weights = model.config["num_hidden_layers"] * (4 * width + 2 * wide) * width
        _spent["operations"] += 2 * weights * len(tokens)
        return look_up(model, tokens)

    def timed(session: Session, work: Any, items: Any) -> Any:
        started: Any = time.perf_counter()
        results = each(session, work, items)
        _spent["seconds"] += time.perf_counter() - started
        return results

    Checkpoint.word_vectors, Session.each = counted, timed  # type: ignore[method-assign,assignment]


def _family() -> list[psutil.Process]:
    return [own := psutil.Process(), *own.children(recursive=True)]


def _cpu_seconds() -> float:
    return float(sum(sum(process.cpu_times()[:4]) for process in _family()))


def _peak_mb() -> float:
    """The worker's own peak, and what the processes that extract text hold now."""
    # getrusage would count the parent's peak too, which a new process inherits on Linux.
    with open("/proc/self/status") as status:  # noqa: PTH123
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
    return float(peak / 1024 + sum(helper.memory_info().rss for helper in _family()[1:]) / 2**20)
