"""The one screen on which a claim is reviewed."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Actor, Role
from accounts.requests import actor_of
from claims.editorial import standards, tickets, writing
from claims.editorial.merging import family_of
from claims.editorial.models import DeskRules, Exhibit, Note, Rating, Revision, Ticket
from claims.editorial.search import Duplicate, likely_duplicates
from claims.investigation.trace import latest_trace, progress_of
from claims.models import Appearance, CheckEntry, Claim
from claims.services.results import surroundings
from dashboard.access import requires
from dashboard.desk import places
from dashboard.desk.cards import board_of
from dashboard.desk.comparing import changes_between, highlighted
from dashboard.desk.drawing import draw
from dashboard.desk.forms import MEMBERS
from dashboard.desk.history import history_of
from dashboard.desk.queue import decline_reasons
from evidence.types import Stance

APPEARANCES_SHOWN = 8
CONTEXT_CHARACTERS = 160

Context = dict[str, Any]


@requires(Role.CHECKER)
@require_safe
def review_page(request: HttpRequest, public_id: str) -> HttpResponse:
    ticket = places.ticket_or_404(request, public_id)
    if "seen" not in request.GET:
        return render_review(request, ticket)
    if request.GET["seen"] == _progress(ticket, _latest_entry(ticket.claim)):
        return HttpResponse(status=204)
    return render_changes(request, ticket, "")


def render_review(
    request: HttpRequest,
    ticket: Ticket,
    typed: tuple[writing.Writeup, int] | None = None,
    problem: str = "",
) -> HttpResponse:
    """`typed` is a write-up that could not be saved, with the revision that it is based on."""
    actor, claim = actor_of(request), ticket.claim
    context = _changing_parts(actor, ticket)
    writeup, based_on = typed or writing.starting_point(ticket, tickets.member(actor))
    latest: Revision | None = context["revision"]
    saved = writing.Writeup.of(latest) if latest else writing.Writeup()
    is_stale = latest is not None and latest.number != based_on
    previous, following = places.neighbours(request, ticket)
    context.update(
        problem=problem,
        writeup=writeup,
        based_on=based_on,
        has_draft=claim.drafts.filter(user=actor.user).exists(),
        conflict=changes_between(saved, writeup) if is_stale else None,
        ratings=Rating.objects.filter(is_active=True),
        appearances=_appearances(context["family"]),
        duplicates=[_shown(claim, each) for each in likely_duplicates(actor=actor, claim=claim)],
        part_tickets=claim.part_tickets.select_related("claim"),
        decline_reasons=decline_reasons(),
        note_kinds=[(kind.value, kind.label) for kind in (Note.Kind.NOTE, *Note.CONTACTS)],
        previous=previous,
        following=following,
        list_url=places.list_url(request),
    )
    return render(request, "desk/review.html", context)


def render_changes(request: HttpRequest, ticket: Ticket, message: str) -> HttpResponse:
    """The parts that htmx swaps in. The write-up is not one, so typing is never disturbed."""
    context = {**_changing_parts(actor_of(request), ticket), "message": message, "oob": True}
    return render(request, "desk/review/_changes.html", context)


def _changing_parts(actor: Actor, ticket: Ticket) -> Context:
    claim, entry = ticket.claim, _latest_entry(ticket.claim)
    # After the entry: a check that ends between the two reads must not look ended with no verdict.
    ticket.refresh_from_db(fields=["verdict", "machine_verdict"])
    family, recused = family_of(claim), list(ticket.recused.all())
    notes = Note.objects.filter(claim__in=family).select_related("author").order_by("-id")
    is_set_aside = ticket.stage in {Ticket.Stage.MERGED, Ticket.Stage.DECLINED}
    return {
        "ticket": ticket,
        "claim": claim,
        "family": family,
        "is_hidden": ticket.is_blind,
        "can_work": not is_set_aside and actor.user not in recused,
        "recused": recused,
        "is_running": bool(entry and entry.is_open and entry.run.is_open),
        "failure": _failure(entry),
        "progress": _progress(ticket, entry),
        "notes": notes,
        "history": history_of(ticket),
        "members": MEMBERS.all(),
        "levels": Ticket.Level.choices,
        "stances": list(Stance),
        "standings": Exhibit.Standing.choices,
        **_suggestion(ticket),
        **_sign_off(actor, ticket),
    }


def _suggestion(ticket: Ticket) -> Context:
    """While it is hidden, no part of the verdict reaches the template."""
    board, verdict = board_of(ticket), ticket.verdict
    context: Context = {"board": board, "earlier_checks": verdict.earlier_checks if verdict else []}
    if ticket.is_blind:
        return {**context, "ratings": Rating.objects.filter(is_active=True)}
    context["trace"] = latest_trace(ticket.claim)
    if (verdict := ticket.suggestion) is None:
        return context
    numbers = {place: card.exhibit.number for place, card in enumerate(board.weighed, start=1)}
    return {
        **context,
        "verdict": verdict,
        "summary": writing.summary_of(verdict),
        "drawing": draw(verdict.graph, numbers),
    }


def _sign_off(actor: Actor, ticket: Ticket) -> Context:
    revision, rules = writing.latest_revision(ticket.claim), DeskRules.current()
    context: Context = {"revision": revision, "rules": rules}
    if revision is None or revision.state == Revision.State.PUBLISHED:
        return context
    is_own = rules.needs_second_editor and revision.author == actor.user
    return {
        **context,
        "faults": standards.faults_of(revision),
        "queries": [] if ticket.is_blind else standards.queries_on(revision),
        "may_approve": tickets.member(actor).is_editor and not is_own,
    }


def _latest_entry(claim: Claim) -> CheckEntry | None:
    return claim.entries.select_related("run").order_by("-id").first()


def _progress(ticket: Ticket, entry: CheckEntry | None) -> str:
    run = f"{entry.is_open}-{entry.run.is_open}-{progress_of(entry.run)}" if entry else ""
    return f"{ticket.verdict_id}-{run}"


def _failure(entry: CheckEntry | None) -> str:
    if entry is None or entry.verdict_id or (entry.is_open and entry.run.is_open):
        return ""
    return entry.error_message or entry.run.error_message or "The check was cancelled."


def _appearances(family: list[Claim]) -> list[Context]:
    found = Appearance.objects.filter(claim__in=family).order_by("id")
    found = found.select_related("submission__article", "submission__owner_partner")
    return [
        {
            "submission": each.submission,
            "wording": each.wording,
            **surroundings(each.submission.body, each.start, each.end, CONTEXT_CHARACTERS),
        }
        for each in found.defer("submission__article__original")[:APPEARANCES_SHOWN]
    ]


def _shown(claim: Claim, duplicate: Duplicate) -> Context:
    other, differences = duplicate.ticket.claim, duplicate.differences
    kinds = {str(each.kind): True for each in differences if each.is_conflict}
    kinds["speaker"] = bool(claim.speaker and other.speaker and claim.speaker != other.speaker)
    return {
        "ticket": duplicate.ticket,
        "this": highlighted(claim.text, [each.first for each in differences]),
        "other": highlighted(other.text, [each.second for each in differences]),
        "conflicts": [kind for kind, differs in kinds.items() if differs],
    }
