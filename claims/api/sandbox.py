"""What test keys get: fixed results, marked as such, made without a model or a search."""

import re
from typing import Any

from accounts.models import Actor, Visibility
from claims.case import Haul
from claims.jobs.lease import Lease
from claims.matching.entries import Match
from claims.models import Check, CheckEntry, Claim, Submission
from claims.pipeline import Outcome
from claims.publishing.models import Feedback
from claims.services.submissions import add_appearance, add_entry
from claims.services.verdicts import store_verdict
from claims.types import Judgement, Label
from evidence.factchecks.types import Meaning, Review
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
from sources.types import Credibility, Document
from verifact.errors import NotAllowedError, SearchUnavailableError

NOTICE = "TEST RESULT: this was made for a test key, and nothing was checked."
FAILED = "failed"

_ASKED = re.compile(rf"test:({'|'.join([*Label, FAILED])})")
_STANCES = {
    Label.SUPPORTED: [Stance.SUPPORTS],
    Label.REFUTED: [Stance.REFUTES],
    Label.CONFLICTING: [Stance.SUPPORTS, Stance.REFUTES],
    Label.NOT_ENOUGH_EVIDENCE: [],
}
_CLAIM_CHARACTERS = 200


def settle(check: Check) -> None:
    """End a check as its text asks. Call it in the transaction that queued the check."""
    lease, submission = Lease.take(check.pk), check.submission
    if lease is None:
        raise RuntimeError("A worker reached a test check.")
    wording = submission.text.strip()[:_CLAIM_CHARACTERS]
    if not check.entries.exists():
        start = submission.text.index(wording)
        end = start + len(wording)
        add_entry(check, add_appearance(submission, wording or submission.url, start, end))
    entry = check.entries.get()
    # Private keeps it all out of the desk's queue and figures.
    Submission.objects.filter(pk=submission.pk).update(visibility=Visibility.PRIVATE)
    Claim.objects.filter(pk=entry.claim_id).update(visibility=Visibility.PRIVATE)
    lease.renew(visibility=Visibility.PRIVATE)

    asked = _ASKED.search(f"{submission.text} {submission.url}")
    if asked and asked[1] == FAILED:
        entry.error_code, entry.error_message = SearchUnavailableError.code, NOTICE
    else:
        outcome = _outcome(entry, Label(asked[1]) if asked else Label.NOT_ENOUGH_EVIDENCE)
        entry.verdict = store_verdict(
            run=check, claim=entry.claim, outcome=outcome, method=check.chosen_options.method
        )
    entry.save()
    lease.finish(entry.error_code, entry.error_message)
    check.refresh_from_db()


def matches(text: str) -> list[dict[str, Any]]:
    """One earlier check of the same claim, which rated it false."""
    review = Review(claim=text, rating="False", title=NOTICE, url="https://example.org/checked")
    credibility = Credibility(publisher="Test publisher")
    return [Match(review, "imported", Meaning.FALSE, credibility, 1.0, ()).to_entry()]


def take_feedback(*, actor: Actor, claim: Claim, **said: str) -> Feedback:
    """Answered at once, so that it never waits for the desk."""
    if claim.owner_partner != actor.partner:
        raise NotAllowedError("A test key can give feedback only on its own claims.")
    return Feedback.objects.create(
        claim=claim, partner=actor.partner, status=Feedback.Status.NOTED, outcome=NOTICE, **said
    )


def _outcome(entry: CheckEntry, label: Label) -> Outcome:
    readings = tuple(_reading(entry.run, stance) for stance in _STANCES[label])
    judgement = Judgement(
        label=label,
        confidence=0.85,
        probabilities={each: 0.85 if each is label else 0.05 for each in Label},
        net_score=0.0,
        reason=NOTICE,
        readings=readings,
    )
    gathered = Haul(tuple(reading.excerpt.source for reading in readings), warnings=(NOTICE,))
    statement = Statement(entry.claim.text, entry.claim.claim_date, entry.claim.speaker)
    return Outcome(statement, Findings(readings), judgement, NOTICE, gathered)


def _reading(check: Check, stance: Stance) -> Reading:
    text = f"This test passage {stance} whatever is claimed."
    document = Document(text, url=f"https://example.org/{stance}", title="Test evidence")
    source = as_source(store_snapshot(document, origin=Origin.SUPPLIED, owner=check.requester))
    chances = StanceProbabilities(*(0.9 if each is stance else 0.05 for each in Stance))
    return Reading(Excerpt(source, 0, len(text), 0.9), stance, chances, voice="example.org")
