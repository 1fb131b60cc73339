"""A verdict and all that it rests on, as one signed file. docs/publishing.md gives the format."""

from collections.abc import Collection
from pathlib import PurePath
from typing import Any

from claims.models import Citation, Verdict
from claims.publishing import signing
from claims.publishing.models import DeskProfile, Edition
from claims.services.verdicts import citations_of
from verifact import __version__
from verifact.nlp.text import digest

FORMAT = "verifact-bundle/1"

Bundle = dict[str, Any]


def bundle_of(verdict: Verdict, *, with_snapshots: bool = False) -> Bundle:
    """For whoever asked for the check. Only the desk gets the snapshots."""
    citations = citations_of(verdict)
    parts = _parts(verdict, citations, withheld=())
    if with_snapshots:
        parts["submitted text"] = verdict.run.submission.context
        snapshots = (citation.passage.snapshot for citation in citations)
        parts |= {f"snapshot {snapshot.public_id}": snapshot.text for snapshot in snapshots}
    return _sealed(parts)


def public_bundle_of(edition: Edition) -> Bundle | None:
    """For anyone. A private document appears only as far as the editors chose to quote it."""
    verdict = edition.revision.verdict
    if verdict is None or verdict.statement["text"] != edition.claim:
        return None
    citations = citations_of(verdict)
    quoted = {cited["passage"] for cited in edition.citations}
    withheld = {
        citation.number
        for citation in citations
        if citation.passage.snapshot.visibility != "public" and citation.passage_id not in quoted
    }
    parts = _parts(verdict, citations, withheld)
    parts["claim"] = parts["claim"] | {"context_url": edition.claim_url}
    parts["published rating"] = {
        name: getattr(edition, name) for name in ("rating", "label", "headline", "body", "kind")
    } | {"citations": edition.citations, "url": edition.publication.url}
    return _sealed(parts)


def seal_of(parts: dict[str, Any]) -> dict[str, str]:
    return {name: digest(signing.canonical(part)) for name, part in parts.items()}


def _sealed(parts: dict[str, Any]) -> Bundle:
    # A hash for each part, under one signature, lets an audit name the part that was altered.
    seal = seal_of(parts)
    return {
        "format": FORMAT,
        "parts": parts,
        "seal": seal,
        "signature": signing.sign(seal),
        "public_key": signing.public_key(),
    }


def _parts(
    verdict: Verdict, citations: list[Citation], withheld: Collection[int]
) -> dict[str, Any]:
    return {
        "desk": {"name": DeskProfile.current().name, "version": __version__},
        "claim": verdict.statement,
        "verdict": {
            "id": verdict.public_id,
            "created_at": verdict.created_at.isoformat(),
            "label": verdict.label,
            "confidence": verdict.confidence,
            "probabilities": verdict.probabilities,
        },
        "method": verdict.method | {"weights": PurePath(verdict.method["weights"]).name},
        "weights": verdict.weights,
        "models": verdict.model_versions,
        "joint readings": verdict.signals,
        **{
            f"citation {each.number}": _citation(each, each.number in withheld)
            for each in citations
        },
    }


def _citation(citation: Citation, is_withheld: bool) -> dict[str, Any]:
    passage, snapshot = citation.passage, citation.passage.snapshot
    shown: dict[str, str | None] = {
        "quote": passage.quote,
        "url": snapshot.url,
        "title": snapshot.title,
    }
    credibility = citation.credibility
    if is_withheld:
        shown = dict.fromkeys(shown, None)
        credibility = {name: credibility[name] for name in ("tier", "weight", "flags")}
    return {
        **shown,
        "start": passage.start,
        "end": passage.end,
        "snapshot": snapshot.public_id,
        "snapshot_hash": snapshot.text_hash,
        "origin": snapshot.origin,
        "published": snapshot.published.isoformat() if snapshot.published else None,
        "stance": citation.stance,
        "probabilities": citation.probabilities,
        "similarity": citation.similarity,
        "credibility": credibility,
        "voice": citation.voice and digest(citation.verdict.public_id, citation.voice)[:12],
        "signals": citation.signals,
        "declared_stance": citation.declared_stance,
        "set_by_editor": citation.set_by_editor,
    }
