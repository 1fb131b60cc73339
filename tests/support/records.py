"""Stored checks for tests of what happens after the models have read."""

from accounts.models import OPERATOR
from claims.case import Haul
from claims.editorial.working import follow_verdict
from claims.jobs.lease import Lease
from claims.methods import build_method
from claims.pipeline import Outcome
from claims.sent import Sent
from claims.services.submissions import submit
from claims.services.verdicts import store_verdict
from claims.summary import summarise
from claims.types import MethodOptions
from evidence.runtime import get_models
from evidence.snapshots import as_source, store_snapshot
from evidence.types import (
    Excerpt,
    Findings,
    Origin,
    Reading,
    Stance,
    StanceProbabilities,
    Statement,
)
from sources.types import Document

CLAIM = "The harbour bridge opened in 1932."
AGREEING = [
    (
        "https://www.reuters.com/bridge",
        "Traffic first crossed the harbour bridge in March 1932.",
        "supports",
    ),
    (
        "https://history.example/bridge",
        "After eight years of work, 1932 saw the harbour bridge open.",
        "supports",
    ),
]


def reading(url, quote, stance):
    """A confident reading of `quote`, inside a stored page."""
    lead = f"A page at {url}.\n"
    page = Document(f"{lead}{quote}\nMore follows.", url=url, title=f"Report on {url[8:20]}")
    source = as_source(store_snapshot(page, origin=Origin.WEB))
    chances = StanceProbabilities(*(0.96 if each == stance else 0.02 for each in Stance))
    return Reading(Excerpt(source, len(lead), len(lead) + len(quote), 0.8), Stance(stance), chances)


def finished_check(claim=CLAIM, evidence=AGREEING, *, actor=OPERATOR, **sent):
    """A check decided by the real reasoner from (url, quote, stance) rows. No model is loaded."""
    check = submit(actor=actor, sent=Sent(claim=claim, **sent))
    lease = Lease.take(check.pk)
    entry = check.entries.get()
    statement = Statement(entry.claim.text, entry.claim.claim_date, entry.claim.speaker)
    findings = Findings(tuple(reading(*row) for row in evidence))
    judgement = build_method(MethodOptions(), get_models()).decide(statement, findings)
    gathered = Haul(tuple(r.excerpt.source for r in findings.readings), queries=(claim,))
    outcome = Outcome(statement, findings, judgement, summarise(statement, judgement), gathered)
    entry.verdict = store_verdict(
        run=check, claim=entry.claim, outcome=outcome, method=MethodOptions()
    )
    entry.save()
    follow_verdict(entry.verdict)
    lease.finish()
    check.refresh_from_db()
    return check


def stored_verdict(*args, **kwargs):
    return finished_check(*args, **kwargs).verdicts.get()
