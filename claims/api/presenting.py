"""Records as the dictionaries that the output serializers pick their fields from."""

from collections import Counter
from typing import Any

from django.http import Http404

from accounts.models import Partner, Visibility
from claims.answers.models import AnswerSet
from claims.answers.results import answer_result, set_result
from claims.api import reading
from claims.editorial.merging import root_of
from claims.models import Check, CheckEntry, Claim, EditorialStatus, Submission, Verdict
from claims.publishing.models import Publication
from claims.publishing.public import public_rating
from claims.services.results import Result, verdict_result
from claims.types import Label

POLL_SECONDS = 2
BATCH_POLL_SECONDS = 10


def brief_check(check: Check) -> Result:
    submission = check.submission
    return {
        **vars(check),
        "id": check.public_id,
        "external_id": submission.external_id or None,
        "batch_id": check.batch or None,
        "kind": submission.kind,
        "url": submission.url or None,
        "test": _is_test(check),
        "poll_after": POLL_SECONDS if check.is_open else None,
        "error": _failure(check),
        "claims": [_entry(entry) for entry in check.entries.all()],
    }


def whole_check(check: Check) -> Result:
    result, body = brief_check(check), check.submission.body
    is_scored = check.submission.kind == Submission.Kind.ANSWER and not check.is_open
    answer = answer_result(check) if is_scored else {"claims": []}
    scores = {claim.get("id"): claim.get("claim_score") for claim in answer["claims"]}
    for shown, entry in zip(result["claims"], check.entries.all(), strict=True):
        shown["original"] = body[shown["start"] : shown["end"]]
        if entry.verdict:
            shown["verdict"] = whole_verdict(entry.verdict)
            shown["claim_score"] = scores.get(entry.verdict.public_id)
    # A cancelled answer's score would rest on whichever claims happened to be done.
    return {**result, "score": _score(answer) if check.status == Check.Status.SUCCEEDED else None}


def batch(partner: Partner, batch_id: str) -> Result:
    members = reading.checks_of(partner).prefetch_related(None).filter(batch=batch_id)
    checks = list(members.defer("submission__text").order_by("id"))
    if not checks:
        raise Http404
    is_open, counts = any(c.is_open for c in checks), Counter(c.status for c in checks)
    names: dict[int | None, str] = {}
    scored: Result = {"answers": [], "average": None}
    if answer_set := AnswerSet.objects.filter(public_id=batch_id).first():
        names = dict(answer_set.members.values_list("run_id", "name"))
        scored = scored if is_open else set_result(answer_set)
    answers = {answer["id"]: answer for answer in scored["answers"]}
    return {
        "id": batch_id,
        "test": _is_test(checks[0]),
        "status": "running" if is_open else "ended",
        "poll_after": BATCH_POLL_SECONDS if is_open else None,
        "counts": {status: counts[status] for status in Check.Status.values},
        "average_score": scored["average"],
        "checks": [
            {
                "id": check.public_id,
                "external_id": check.submission.external_id or None,
                "name": names.get(check.pk) or None,
                "status": check.status,
                "score": _score(answers.get(check.public_id, {})),
                "rank": answers.get(check.public_id, {}).get("rank"),
            }
            for check in checks
        ],
    }


def whole_verdict(verdict: Verdict) -> Result:
    return {
        **verdict_result(verdict),
        "created_at": verdict.created_at,
        "check_id": verdict.run.public_id,
        "claim_id": verdict.claim.public_id,
        "test": _is_test(verdict.run),
    }


def brief_verdict(verdict: Verdict) -> Result:
    return {
        "id": verdict.public_id,
        "claim": verdict.statement["text"],
        "label": verdict.label,
        "verdict": Label(verdict.label).verdict,
        "confidence": round(verdict.confidence, 4),
        "summary": verdict.summary,
        "warnings": verdict.warnings,
        "created_at": verdict.created_at,
    }


def claim(record: Claim, partner: Partner) -> Result:
    latest = reading.verdicts_of(partner).filter(claim=record).order_by("id").last()
    is_own, wording = record.owner_partner_id == partner.pk, vars(record)
    if not is_own:
        # The record itself may since have been reworded, in a correction that is not out yet.
        edition = Publication.objects.select_related("current").get(claim=record).edition
        wording = {**vars(edition), "text": edition.claim, "speaker": edition.claimant}
    return {
        **wording,
        **_standing(record),
        "id": record.public_id,
        "is_yours": is_own,
        "test": _is_test(record),
        "verdict": latest and brief_verdict(latest),
    }


def _entry(entry: CheckEntry) -> Result:
    return {
        **_standing(entry.claim),
        "id": entry.claim.public_id,
        "text": entry.claim.text,
        "start": entry.appearance.start,
        "end": entry.appearance.end,
        "verdict": entry.verdict and brief_verdict(entry.verdict),
        "error": _failure(entry),
    }


def _standing(record: Claim) -> Result:
    """A merged claim stands where the claim that it was merged into does."""
    root = root_of(record)
    has_page = root.editorial_status in {EditorialStatus.PUBLISHED, EditorialStatus.RETRACTED}
    rating = public_rating(root) if has_page else None
    return {"editorial_status": root.editorial_status, "rating": rating}


def _score(answer: dict[str, Any]) -> Result | None:
    return None if answer.get("overall_score") is None else answer


def _failure(record: Check | CheckEntry) -> Result | None:
    return (
        {"code": record.error_code, "message": record.error_message} if record.error_code else None
    )


def _is_test(record: Check | Claim) -> bool:
    """Of a partner's records, only the sandbox's are hidden from the desk."""
    return record.visibility == Visibility.PRIVATE
