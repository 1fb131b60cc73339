"""Have the models read one source for a checker. Web processes may have none, so a worker does."""

from dataclasses import replace
from typing import Any

from claims.editorial.readings import measures_of
from claims.jobs.calls import call_on_worker
from claims.methods import build_method
from claims.types import Depth, MethodOptions
from evidence.models import Snapshot
from evidence.runtime import get_models
from evidence.snapshots import as_source
from evidence.types import Excerpt, Reading, SourceText, Stance, StanceProbabilities, Statement
from verifact.nlp.keywords import coverage
from verifact.nlp.sentences import Span, split_sentences
from verifact.serial import from_json, to_json

MAX_PASSAGES = 3
WORKER_SECONDS = 120

Measured = list[tuple[Span, dict[str, Any]]]


def measure(statement: Statement, snapshot: Snapshot, span: Span | None = None) -> Measured:
    """The source's most telling passages, or just `span`. There is always at least one."""
    rows = call_on_worker(
        read_snapshot,
        timeout=WORKER_SECONDS,
        statement=to_json(statement),
        snapshot_id=snapshot.pk,
        span=list(span) if span else None,
    )
    return [(Span(start, end), measures) for start, end, measures in rows]


def read_snapshot(statement: Any, snapshot_id: int, span: list[int] | None) -> list[Any]:
    claimed, chosen = from_json(Statement, statement), Span(*span) if span else None
    snapshot = Snapshot.objects.defer("original").get(pk=snapshot_id)
    source = as_source(snapshot, spans=[chosen] if chosen else [])
    # Someone is waiting, and can correct the reading: the large model is not worth its time.
    method = build_method(MethodOptions(depth=Depth.FAST), get_models())
    readings = sorted(
        method.read(claimed, [source]).readings, key=lambda each: each.probabilities.discusses
    )
    if not readings:
        readings = [_unrelated(source, chosen or _nearest_sentence(claimed, source))]
    elif chosen:
        best = readings[0]
        readings = [replace(best, excerpt=replace(best.excerpt, start=chosen[0], end=chosen[1]))]
    return [[r.excerpt.start, r.excerpt.end, measures_of(r)] for r in readings[:MAX_PASSAGES]]


def _nearest_sentence(statement: Statement, source: SourceText) -> Span:
    return max(
        split_sentences(source.text, source.language),
        key=lambda span: coverage(statement.text, source.text[span.start : span.end]),
        default=Span(0, len(source.text)),
    )


def _unrelated(source: SourceText, span: Span) -> Reading:
    return Reading(
        Excerpt(source, span.start, span.end),
        Stance.DISCUSSES,
        StanceProbabilities(0.0, 0.0, 1.0),
        notes=("The machine found nothing in it that bears on the claim.",),
    )
