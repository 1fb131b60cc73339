"""Claims with their evidence and decisions, in the form that `verifact evaluate` reads."""

import json
from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch, QuerySet

from accounts.models import Actor
from claims.editorial.models import Exhibit, Revision, Ticket
from claims.models import EditorialStatus
from claims.types import Label
from evidence.models import Snapshot
from evidence.types import Stance
from verifact.files.writing import csv_lines
from verifact.nlp.text import digest

SPLITS = ("train",) * 8 + ("validation", "test")
CSV_COLUMNS = [
    "id", "claim", "claim_date", "speaker", "status", "label", "rating", "headline", "body",
    "override_reason", "suggestion", "confidence", "split", "evidence",
]  # fmt: skip

_DECIDED = (Revision.State.APPROVED, Revision.State.PUBLISHED)
_PASSAGE_LABELS: dict[str, Label] = {
    Stance.SUPPORTS: Label.SUPPORTED,
    Stance.REFUTES: Label.REFUTED,
    Stance.DISCUSSES: Label.NOT_ENOUGH_EVIDENCE,
}


def export_lines(
    *, actor: Actor, as_csv: bool = False, undecided: bool = False, splits: bool = False
) -> Iterator[str]:
    """One line a claim. Only claims with an approved decision have a `label`."""
    rows = (_row(ticket, splits) for ticket in _tickets(actor, undecided).iterator(chunk_size=50))
    if as_csv:
        return csv_lines(CSV_COLUMNS, ([row.get(name) for name in CSV_COLUMNS] for row in rows))
    return (json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows)


def _tickets(actor: Actor, undecided: bool) -> QuerySet[Ticket]:
    tickets = Ticket.objects.visible_to(actor).filter(claim__merged_into=None)
    if not undecided:
        decided = Revision.objects.filter(state__in=_DECIDED).values("claim")
        tickets = tickets.filter(claim__in=decided)
        tickets = tickets.exclude(claim__editorial_status=EditorialStatus.RETRACTED)
    revisions = Revision.objects.select_related("rating", "author", "approved_by")
    return (
        tickets.select_related("claim", "machine_verdict")
        .prefetch_related(
            Prefetch("claim__revisions", revisions.order_by("number")),
            Prefetch("claim__exhibits", Exhibit.objects.select_related("passage")),
            Prefetch("claim__exhibits__passage__snapshot", Snapshot.objects.defer("original")),
        )
        .order_by("id")
    )


def _row(ticket: Ticket, splits: bool) -> dict[str, Any]:
    claim, revisions = ticket.claim, list(ticket.claim.revisions.all())
    row: dict[str, Any] = {
        "id": claim.public_id,
        "claim": claim.text,
        "claim_date": claim.claim_date,
        "speaker": claim.speaker,
        "status": claim.editorial_status,
    }
    decisions = [revision for revision in revisions if revision.state in _DECIDED]
    if decisions and claim.editorial_status != EditorialStatus.RETRACTED:
        row |= _writeup(decisions[-1])
    if ticket.machine_verdict and not ticket.is_blind:
        row["suggestion"] = ticket.machine_verdict.label
        row["confidence"] = round(ticket.machine_verdict.confidence, 4)
    if splits:
        # By wording, so that a claim never moves and its twins stay on one side.
        row["split"] = SPLITS[int(digest(claim.text.casefold()), 16) % len(SPLITS)]
    row["evidence"] = [_evidence(each) for each in claim.exhibits.all() if not each.is_excluded]
    row["revisions"] = [_revision(revision) for revision in revisions]
    return row


def _writeup(revision: Revision) -> dict[str, Any]:
    return {
        "label": revision.rating.label if revision.rating else None,
        "rating": revision.rating.name if revision.rating else None,
        "headline": revision.headline,
        "body": revision.body,
        "override_reason": revision.override_reason,
    }


def _revision(revision: Revision) -> dict[str, Any]:
    return {
        "number": revision.number,
        "state": revision.state,
        **_writeup(revision),
        "author": revision.author.username,
        "written_at": revision.created_at,
        "approved_by": revision.approved_by.username if revision.approved_by else None,
        "approved_at": revision.approved_at,
    }


def _evidence(exhibit: Exhibit) -> dict[str, Any]:
    snapshot = exhibit.passage.snapshot
    evidence = {
        "number": exhibit.number,
        "text": exhibit.passage.quote,
        "url": snapshot.url,
        "title": snapshot.title,
        "published": snapshot.published,
        "snapshot_hash": snapshot.text_hash,
    }
    # A passage has a label only where a person gave it one.
    return evidence | ({"label": _PASSAGE_LABELS[exhibit.stance]} if exhibit.stance else {})
