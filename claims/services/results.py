"""A check as the JSON result of the command line and the API. docs/results.md describes it."""

from typing import Any

from claims.investigation.trace import trace_of
from claims.models import Check, CheckEntry, Citation, Submission, Verdict
from claims.services.verdicts import citations_of
from claims.types import Label
from evidence.types import Stance

Result = dict[str, Any]

CONTEXT_CHARACTERS = 220


def entries_of(check: Check) -> list[CheckEntry]:
    return list(check.entries.select_related("claim", "appearance", "verdict"))


def check_result(check: Check, entries: list[CheckEntry] | None = None) -> Result:
    """For a text or URL, the top-level fields describe the main claim."""
    submission = check.submission
    entries = entries_of(check) if entries is None else entries
    claims = [entry_result(entry, check) for entry in entries]
    if claims:
        result = dict(claims[0])
    elif check.status == Check.Status.SUCCEEDED:
        result = _nothing_to_check()
    else:
        result = _unfinished(check, claim=submission.url)
    result.update(id=check.public_id, warnings=[*check.warnings, *result["warnings"]])
    if submission.kind != Submission.Kind.CLAIM:
        for claim, entry in zip(claims, entries, strict=True):
            claim.update(_place(entry, submission.body))
        result.update(claims=claims, claims_left=check.claims_left, set_aside=check.set_aside)
    if check.started_at and check.finished_at:
        result["processing_time"] = round((check.finished_at - check.started_at).total_seconds(), 3)
    return result


def entry_result(entry: CheckEntry, check: Check) -> Result:
    if entry.verdict:
        return verdict_result(entry.verdict)
    if entry.error_code:
        result = error_result(entry.error_code, entry.error_message, claim=entry.claim.text)
    else:
        result = _unfinished(check, claim=entry.claim.text)
    if check.options.get("investigate"):
        result["investigation"] = trace_of(entry.steps.all())
    return result


def error_result(code: str, message: str, *, claim: str = "") -> Result:
    """A failure has no label: it must never be taken for UNVERIFIED."""
    error = {"code": code, "message": message}
    return {"claim": claim, "status": "error", "error": error, "warnings": []}


def verdict_result(verdict: Verdict) -> Result:
    evidences = [evidence_result(citation) for citation in citations_of(verdict)]
    return {
        "id": verdict.public_id,
        "status": "success",
        "claim": verdict.statement["text"],
        "verdict": Label(verdict.label).verdict,
        "label": verdict.label,
        "confidence": round(verdict.confidence, 4),
        "probabilities": _rounded(verdict.probabilities),
        "net_score": round(verdict.net_score, 4),
        "summary": verdict.summary,
        "explanation": {
            "steps": _steps(verdict, evidences),
            "breakdown": {stance.value: _side(evidences, stance) for stance in Stance},
            "decision_reason": verdict.reason,
        },
        "evidences": evidences,
        "parts": verdict.parts,
        "notes": verdict.notes,
        "pivotal_sources": verdict.pivotal_sources,
        "earlier_checks": verdict.earlier_checks,
        "queries": verdict.queries,
        "language": verdict.statement["language"],
        "claim_date": verdict.statement["claim_date"],
        "method": verdict.method["name"],
        "models": verdict.model_versions,
        "weights": verdict.weights,
        "sources_analyzed": verdict.sources_analyzed,
        "processing_time": round(sum(verdict.timings.values()), 3),
        "warnings": verdict.warnings,
        **verdict.extras,
    }


def evidence_result(citation: Citation) -> Result:
    passage, rating = citation.passage, citation.credibility
    snapshot = passage.snapshot
    return {
        "number": citation.number,
        "quote": passage.quote,
        "url": snapshot.url,
        "title": snapshot.title,
        "stance": citation.stance,
        "probabilities": _rounded(citation.probabilities),
        "similarity": round(citation.similarity, 4),
        "credibility": rating["weight"],
        "publisher": rating["publisher"],
        "tier": rating["tier"],
        "site_score": rating["score"],
        "site_reasons": rating["reasons"],
        "flags": sorted(rating["flags"]),
        "published": snapshot.published.isoformat() if snapshot.published else None,
        "origin": snapshot.origin,
        "voice": citation.voice,
        "notes": citation.notes,
        "snapshot": snapshot.public_id,
        "snapshot_hash": snapshot.text_hash,
        "start": passage.start,
        "end": passage.end,
        **surroundings(snapshot.text, passage.start, passage.end),
    }


def surroundings(text: str, start: int, end: int, most: int = CONTEXT_CHARACTERS) -> dict[str, str]:
    """The words `before` and `after` a span, cut between words."""
    before, after = text[max(0, start - most) : start], text[end : end + most]
    if start > most:
        before = "… " + before.partition(" ")[2]
    if end + most < len(text):
        after = after.rpartition(" ")[0] + " …"
    return {"before": before, "after": after}


def _place(entry: CheckEntry, body: str) -> Result:
    start, end = entry.appearance.start, entry.appearance.end
    return {
        "original": body[start:end],
        "start": start,
        "end": end,
        "type": entry.appearance.type,
        "score": entry.appearance.score,
        **surroundings(body, start, end),
    }


def _side(evidences: list[Result], stance: Stance) -> Result:
    """One side's citations. A voice's credibility counts once, however often it is cited."""
    taken = [evidence for evidence in evidences if evidence["stance"] == stance]
    weights: dict[str, float] = {}
    for evidence in taken:
        if voice := evidence["voice"]:
            weights[voice] = max(weights.get(voice, 0), evidence["credibility"])
    return {
        "citations": [evidence["number"] for evidence in taken],
        "voices": len(weights),
        "credibility": round(sum(weights.values()), 4),
    }


def _steps(verdict: Verdict, evidences: list[Result]) -> list[str]:
    supporting, refuting = (
        _side(evidences, s)["voices"] for s in (Stance.SUPPORTS, Stance.REFUTES)
    )
    return [
        f"Queries run: {len(verdict.queries)}. Sources found: {verdict.sources_analyzed}.",
        f"Passages read against the claim: {len(evidences)}.",
        f"Independent voices: {supporting} for, {refuting} against.",
        verdict.reason,
    ]


def _unfinished(check: Check, *, claim: str) -> Result:
    if check.is_open:
        return {"claim": claim, "status": "pending", "warnings": []}
    message = check.error_message or "The check was cancelled."
    return error_result(check.error_code or check.status, message, claim=claim)


def _nothing_to_check() -> Result:
    reason = "No claim that can be checked was found in this text."
    label = Label.NOT_ENOUGH_EVIDENCE
    return {
        "status": "success",
        "claim": "",
        "verdict": label.verdict,
        "label": label.value,
        "confidence": 0.0,
        "probabilities": {},
        "net_score": 0.0,
        "summary": reason,
        "explanation": {"steps": [reason], "breakdown": {}, "decision_reason": reason},
        "evidences": [],
        "sources_analyzed": 0,
        "warnings": [],
    }


def _rounded(probabilities: dict[str, float]) -> dict[str, float]:
    return {name: round(probability, 4) for name, probability in probabilities.items()}
