"""Answers whose checks end as a test says, without models."""

from claims.models import Check, Verdict
from claims.services.submissions import add_appearance, add_entry
from tests.support.records import stored_verdict

CHANCES = {
    "supported": {"supported": 0.9, "refuted": 0.1},
    "refuted": {"supported": 0.1, "refuted": 0.9},
    "not_enough_evidence": {"supported": 0.2, "refuted": 0.2},
}


def settle(check, *outcomes, status=Check.Status.SUCCEEDED):
    """Each line of the text is a claim. An outcome is a label, "failed" or "pending"."""
    body = check.submission.body
    for line, outcome in zip(body.splitlines(), outcomes, strict=False):
        start = body.index(line)
        entry = add_entry(check, add_appearance(check.submission, line, start, start + len(line)))
        if outcome == "failed":
            entry.error_code, entry.error_message = "search_unavailable", "Search is down."
        elif outcome != "pending":
            entry.verdict = _verdict(check, entry.claim, outcome)
        entry.save()
    Check.objects.filter(pk=check.pk).update(status=status)
    check.refresh_from_db()
    return check


def _verdict(check, claim, label):
    fields = Verdict.objects.values().get(pk=stored_verdict(claim.text, evidence=[]).pk)
    del fields["id"], fields["public_id"]
    fields.update(run_id=check.pk, claim_id=claim.pk, label=label, probabilities=CHANCES[label])
    return Verdict.objects.create(**fields)
