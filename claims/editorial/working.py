"""The working verdict: the machine's latest, recomputed with the checkers' changes."""

from dataclasses import replace

from django.db import transaction

from accounts import audit
from accounts.models import Actor, User
from claims.case import Haul
from claims.editorial import tickets
from claims.editorial.models import Exhibit, Revision, Ticket
from claims.editorial.readings import (
    exhibits_of,
    is_same_passage,
    measures_of,
    reading_of_exhibit,
)
from claims.models import Citation, Claim, Verdict
from claims.pipeline import Outcome
from claims.services.verdicts import (
    citations_of,
    method_of,
    reading_of,
    redecide,
    statement_of,
    store_verdict,
)
from claims.summary import summarise
from evidence.models import Passage
from evidence.types import Findings, Stance
from verifact.errors import InvalidInputError


def working_verdict(claim: Claim) -> Verdict | None:
    return Ticket.objects.select_related("verdict").get(claim=claim).verdict


@transaction.atomic
def follow_verdict(verdict: Verdict) -> None:
    """Call it for each verdict that a check stores. No revision or decision is touched."""
    ticket = tickets.locked(verdict.claim)
    if _replaces_machine_verdict(verdict, ticket):
        ticket.machine_verdict = verdict
        recompute(ticket, user=None)


@transaction.atomic
def mark_exhibit(
    *,
    actor: Actor,
    claim: Claim,
    number: int,
    stance: str | None = None,
    standing: str | None = None,
    is_excluded: bool | None = None,
    reason: str = "",
) -> None:
    """None leaves a value alone. An empty stance goes back to the machine's reading."""
    user, ticket = tickets.member(actor), tickets.locked_for_work(actor, claim)
    exhibit = claim.exhibits.filter(number=number).first()
    if exhibit is None:
        raise InvalidInputError(f"This claim has no passage [{number}].")
    if stance and stance not in list(Stance):
        raise InvalidInputError(f"The stance must be one of {', '.join(Stance)}.", field="stance")
    if standing and standing not in Exhibit.Standing.values:
        raise InvalidInputError("A source is primary or secondary.", field="standing")
    wanted = {"stance": stance, "standing": standing, "is_excluded": is_excluded}
    changes = {k: v for k, v in wanted.items() if v is not None and v != getattr(exhibit, k)}
    if not changes:
        return
    reason = tickets.clean_text(reason, "reason for excluding it", required=bool(is_excluded))
    for name, value in changes.items():
        setattr(exhibit, name, value)
    exhibit.changed_by = user
    if is_excluded is not None:
        exhibit.reason = reason
    exhibit.save()
    audit.record(actor, "evidence.changed", claim, reason=reason, passage=number, **changes)
    citing = claim.revisions.filter(state__in=Revision.IN_SIGN_OFF, sources__number=number)
    if is_excluded and citing.exists():
        tickets.cancel_sign_off(actor, ticket, f"Passage [{number}], which it cites, was excluded.")
    tickets.begin_work(ticket, user)
    if set(changes) != {"standing"}:
        recompute(ticket, user=user)


def recompute(ticket: Ticket, *, user: User | None) -> None:
    """Bring a locked ticket's working verdict up to date. No model is loaded."""
    if machine := ticket.machine_verdict:
        exhibits, found = exhibits_of(ticket.claim), citations_of(machine)
        edited = [exhibit for exhibit in exhibits if exhibit.is_edited]
        untouched = _untouched(found, exhibits)
        _file(ticket.claim, untouched, exhibits)
        ticket.verdict = _derive(machine, untouched, edited, user) if edited else machine
    tickets.store(ticket)


def next_number(exhibits: list[Exhibit]) -> int:
    return max((exhibit.number for exhibit in exhibits), default=0) + 1


def _replaces_machine_verdict(verdict: Verdict, ticket: Ticket) -> bool:
    if verdict.statement["text"] != ticket.claim.text:
        return False
    current = ticket.machine_verdict
    if current is None:
        return True
    if ticket.is_unsearched and not verdict.run.submission.documents_only:
        return True
    # Whoever repeats a claim must not be able to swap the evidence under the desk.
    run = verdict.run
    if run.submission.documents_only and run.submission_id != current.run.submission_id:
        return ticket.stage == Ticket.Stage.NEW and current.run.submission.documents_only
    return run.requester.is_desk or ticket.stage == Ticket.Stage.NEW


def _untouched(found: list[Citation], exhibits: list[Exhibit]) -> list[Citation]:
    """The machine's citations that no checker's change speaks for."""
    by_passage = {exhibit.passage_id: exhibit for exhibit in exhibits}
    edited = [exhibit.passage for exhibit in exhibits if exhibit.is_edited]

    def is_edited(citation: Citation) -> bool:
        if known := by_passage.get(citation.passage_id):
            return known.is_edited
        return any(is_same_passage(citation.passage, passage) for passage in edited)

    return [citation for citation in found if not is_edited(citation)]


def _file(claim: Claim, citations: list[Citation], exhibits: list[Exhibit]) -> None:
    """Give new passages their numbers, and known ones their latest reading."""
    by_passage = {exhibit.passage_id: exhibit for exhibit in exhibits}
    first, fresh, reread = next_number(exhibits), [], []
    movable = _movable(claim, citations, exhibits)
    for citation in citations:
        passage, measures = citation.passage, measures_of(reading_of(citation))
        known = by_passage.get(passage.pk) or movable.pop(_words_of(passage), None)
        if known is None:
            fresh.append(Exhibit(claim=claim, passage=passage, reading=measures))
        elif (known.passage_id, known.reading) != (passage.pk, measures):
            known.passage, known.reading = passage, measures
            reread.append(known)
    for number, exhibit in enumerate(fresh, start=first):
        exhibit.number = number
    Exhibit.objects.bulk_create(fresh)
    Exhibit.objects.bulk_update(reread, ["passage", "reading"])


def _movable(
    claim: Claim, citations: list[Citation], exhibits: list[Exhibit]
) -> dict[tuple[str, ...], Exhibit]:
    """Those that may follow their words to a newer copy of a page, and so keep their numbers."""
    held = {citation.passage_id for citation in citations}
    held.update(claim.revisions.values_list("sources__passage", flat=True))
    return {
        _words_of(e.passage): e for e in exhibits if not e.is_edited and e.passage_id not in held
    }


def _words_of(passage: Passage) -> tuple[str, ...]:
    return passage.snapshot.url or passage.snapshot.title, passage.quote


def _derive(
    machine: Verdict, untouched: list[Citation], edited: list[Exhibit], user: User | None
) -> Verdict:
    readings = (
        *map(reading_of, untouched),
        *(reading_of_exhibit(exhibit) for exhibit in edited if not exhibit.is_excluded),
    )
    findings = Findings(readings, machine.signals, machine.model_versions)
    statement, judgement = statement_of(machine), redecide(machine, findings)
    gathered = Haul(
        sources=tuple({r.excerpt.source.id: r.excerpt.source for r in readings}.values()),
        queries=tuple(machine.queries),
        warnings=tuple(machine.warnings),
        earlier_checks=tuple(machine.earlier_checks),
    )
    outcome = Outcome(statement, findings, judgement, summarise(statement, judgement))
    return store_verdict(
        run=machine.run,
        claim=machine.claim,
        outcome=replace(outcome, gathered=gathered),
        method=method_of(machine),
        derived_from=machine,
        created_by=user,
    )
