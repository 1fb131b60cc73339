"""Scored answers, batches and comparisons, ready to be sent as JSON."""

from collections.abc import Sequence
from statistics import fmean

from claims.answers.models import AnswerSet, SetMember
from claims.answers.scoring import Badge, ClaimScore, score_answer, score_claim
from claims.models import Check
from claims.services.results import Result, check_result


def answer_result(check: Check) -> Result:
    whole = check_result(check)
    claims = whole["claims"]
    scores = [_add_score(claim) for claim in claims if claim["status"] == "success"]
    failed = [claim for claim in claims if claim["status"] == "error"]
    result = {
        **_unscored(),
        "id": check.public_id,
        "incomplete": bool(failed),
        "claims_checked": len(scores),
        "claims_verified": sum(score.is_verified for score in scores),
        "claims_failed": len(failed),
        "claims_left": check.claims_left,
        "claims": claims,
        "set_aside": check.set_aside,
        "warnings": check.warnings,
        "processing_time": whole.get("processing_time"),
    }
    if check.is_open:
        return {**result, "status": "pending"}
    if not scores and (failed or whole["status"] == "error"):
        # An outage must not earn the neutral score of an answer with nothing in it to check.
        return {**result, "status": "error", "incomplete": True, "error": whole["error"]}
    overall, badge = score_answer(scores)
    return {**result, "status": "success", "overall_score": overall, "badge": badge.value}


def set_result(answer_set: AnswerSet) -> Result:
    """The answers in the order sent. A comparison adds `rank`, `best` and `worst`."""
    members = answer_set.members.select_related("run__submission")
    answers = [{"name": member.name, **_member_result(member)} for member in members]
    is_open = any(answer["status"] == "pending" for answer in answers)
    # Ranks wait for the last answer: an early leader would only mislead.
    scored = [] if is_open else [a for a in answers if a["badge"] not in (None, Badge.GREY)]
    scores = [answer["overall_score"] for answer in scored]
    result: Result = {
        "id": answer_set.public_id,
        "status": "pending" if is_open else "success",
        "incomplete": any(answer["incomplete"] for answer in answers),
        "average": round(fmean(scores), 2) if scores else None,
        "answers": answers,
    }
    if answer_set.is_comparison:
        for answer in answers:
            answer["rank"] = None
        for answer in scored:
            answer["rank"] = 1 + sum(score > answer["overall_score"] for score in scores)
        result["best"] = _names_with(max(scores, default=None), scored)
        result["worst"] = _names_with(min(scores, default=None), scored)
    return result


def refused_result(code: str, message: str) -> Result:
    error = {"code": code, "message": message}
    return {**_unscored(), "status": "error", "incomplete": True, "error": error}


def _member_result(member: SetMember) -> Result:
    if member.run:
        return answer_result(member.run)
    return refused_result(member.error_code, member.error_message)


def _add_score(claim: Result) -> ClaimScore:
    score = score_claim(claim["label"], claim["probabilities"], claim["earlier_checks"])
    claim.update(
        claim_score=score.value, verified=score.is_verified, published_rating=score.published_rating
    )
    return score


def _unscored() -> Result:
    """Every key that an answer's result always has."""
    return {
        "id": None,
        "status": "pending",
        "overall_score": None,
        "badge": None,
        "incomplete": False,
        **dict.fromkeys(("claims_checked", "claims_verified", "claims_failed", "claims_left"), 0),
        "claims": [],
        "set_aside": [],
        "warnings": [],
        "processing_time": None,
    }


def _names_with(score: float | None, answers: Sequence[Result]) -> Result | None:
    """Answers that tie share the place: `name` is the first of them."""
    names = [answer["name"] for answer in answers if answer["overall_score"] == score]
    return {"name": names[0], "overall_score": score, "tied_with": names[1:]} if names else None
