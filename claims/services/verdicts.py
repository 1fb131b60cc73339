"""Store a verdict with all that it rests on, and work it out again from the store."""

from dataclasses import replace

from django.db import transaction
from django.db.models import Prefetch

from accounts.models import User
from claims.methods import build_method
from claims.models import Check, Citation, Claim, Verdict
from claims.pipeline import Outcome
from claims.types import Judgement, MethodOptions
from evidence.models import Passage, Snapshot
from evidence.runtime import get_models
from evidence.snapshots import as_source
from evidence.types import Excerpt, Findings, Reading, Stance, StanceProbabilities, Statement
from sources.types import Credibility
from verifact.serial import from_json, to_json


@transaction.atomic
def store_verdict(
    *,
    run: Check,
    claim: Claim,
    outcome: Outcome,
    method: MethodOptions,
    derived_from: Verdict | None = None,
    created_by: User | None = None,
) -> Verdict:
    judgement, gathered = outcome.judgement, outcome.gathered
    verdict = Verdict.objects.create(
        run=run,
        claim=claim,
        derived_from=derived_from,
        created_by=created_by,
        # The article's text is already stored with its submission.
        statement=to_json(replace(outcome.statement, context_text="")),
        method=to_json(method),
        label=judgement.label,
        confidence=judgement.confidence,
        probabilities=to_json(dict(judgement.probabilities)),
        net_score=judgement.net_score,
        summary=outcome.summary,
        reason=judgement.reason,
        notes=list(judgement.notes),
        parts=[to_json(part) for part in judgement.parts],
        graph=to_json(dict(judgement.graph)),
        pivotal_sources=dict(judgement.pivotal_sources),
        signals=to_json(dict(outcome.findings.signals)),
        model_versions=to_json(dict(outcome.findings.models)),
        weights=dict(judgement.weights),
        queries=list(gathered.queries),
        warnings=list(gathered.warnings),
        earlier_checks=to_json(gathered.earlier_checks),
        extras=to_json(dict(gathered.extras)),
        sources_analyzed=len(gathered.sources),
        timings=dict(outcome.timings),
    )
    cited = {reading.excerpt.source.id for reading in judgement.readings}
    keys = dict(Snapshot.objects.filter(public_id__in=cited).values_list("public_id", "pk"))
    Citation.objects.bulk_create(
        _citation(verdict, number, reading, keys[reading.excerpt.source.id])
        for number, reading in enumerate(judgement.readings, start=1)
    )
    return verdict


def citations_of(verdict: Verdict) -> list[Citation]:
    """With their passages and snapshots, each snapshot loaded once."""
    snapshots = Prefetch("passage__snapshot", Snapshot.objects.defer("original"))
    return list(verdict.citations.select_related("passage").prefetch_related(snapshots))


def reading_of(citation: Citation) -> Reading:
    passage = citation.passage
    source = as_source(passage.snapshot, credibility=from_json(Credibility, citation.credibility))
    if citation.declared_stance:
        source = replace(source, declared_stance=Stance(citation.declared_stance))
    return Reading(
        excerpt=Excerpt(source, passage.start, passage.end, citation.similarity),
        stance=Stance(citation.stance),
        probabilities=StanceProbabilities(**citation.probabilities),
        notes=tuple(citation.notes),
        signals=citation.signals,
        set_by_editor=citation.set_by_editor,
        voice=citation.voice,
    )


def findings_of(verdict: Verdict) -> Findings:
    readings = tuple(map(reading_of, citations_of(verdict)))
    return Findings(readings, verdict.signals, verdict.model_versions)


def statement_of(verdict: Verdict) -> Statement:
    stored = from_json(Statement, verdict.statement)
    return replace(stored, context_text=verdict.run.submission.context)


def method_of(verdict: Verdict) -> MethodOptions:
    return from_json(MethodOptions, verdict.method)


def redecide(verdict: Verdict, findings: Findings | None = None) -> Judgement:
    """What the verdict's method makes of these findings, or of its own. No model is loaded."""
    method = build_method(method_of(verdict), get_models())
    return method.decide(statement_of(verdict), findings or findings_of(verdict))


def _citation(verdict: Verdict, number: int, reading: Reading, snapshot_key: int) -> Citation:
    excerpt = reading.excerpt
    passage, _ = Passage.objects.get_or_create(
        snapshot_id=snapshot_key, start=excerpt.start, end=excerpt.end
    )
    return Citation(
        verdict=verdict,
        passage=passage,
        number=number,
        stance=reading.stance,
        probabilities=to_json(reading.probabilities._asdict()),
        similarity=excerpt.similarity,
        domain=excerpt.source.credibility.domain,
        credibility=to_json(excerpt.source.credibility),
        voice=reading.voice,
        notes=list(reading.notes),
        signals=to_json(dict(reading.signals)),
        declared_stance=excerpt.source.declared_stance or "",
        set_by_editor=reading.set_by_editor,
    )
