"""The queue's lists. Each is read off an index, and nothing counts every row."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Actor, User
from claims.editorial import tickets
from claims.editorial.models import SavedView, Ticket
from claims.editorial.search import matching_claims
from claims.models import CheckEntry
from verifact.errors import InvalidInputError
from verifact.nlp.text import one_line

PAGE_SIZE = 50
MAX_PAGE = 200
COUNT_CAP = 200
MAX_SAVED_VIEWS = 30
NO_SUGGESTION = "none"

Stage = Ticket.Stage

LISTS = {
    "open": "All open",
    "mine": "Mine",
    "unassigned": "Unassigned",
    "flagged": "Flagged",
    "overdue": "Overdue",
    "returned": "Returned",
    "approval": "To approve",
    "approved": "To publish",
    "closed": "Published",
    "declined": "Declined",
    "all": "Everything",
}
UNCOUNTED = ("closed", "declined", "all")

SORTS: dict[str, tuple[str, tuple[Any, ...]]] = {
    "priority": ("Priority", ("ranked_at", "id")),
    "oldest": ("Oldest", ("entered_at", "id")),
    "newest": ("Newest", ("-entered_at", "-id")),
    "requests": ("Most asked", ("-requests", "id")),
    "harm": ("Harm", ("-harm", "ranked_at")),
    "reach": ("Reach", ("-reach", "ranked_at")),
    "due": ("Due date", (F("due_on").asc(nulls_last=True), "id")),
}


@dataclass(frozen=True)
class Filters:
    show: str = "open"
    q: str = ""
    suggestion: str = ""
    sender: str = ""
    assignee: User | None = None
    sort: str = ""
    page: int = 1


@dataclass(frozen=True)
class Page:
    tickets: list[Ticket]
    has_more: bool


def page_of(*, actor: Actor, filters: Filters) -> Page:
    """Each ticket comes with `run_status` and `run_error`, from the claim's latest check."""
    ids = ticket_ids(actor=actor, filters=filters)
    entries = CheckEntry.objects.filter(claim=OuterRef("claim")).order_by("-id")
    rows = (
        Ticket.objects.select_related("claim", "assignee", "verdict")
        .defer("verdict__graph", "verdict__signals", "verdict__earlier_checks", "verdict__extras")
        .annotate(
            run_status=Subquery(entries.values("run__status")[:1]),
            run_error=Subquery(entries.values("error_code")[:1]),
        )
        .in_bulk(ids[:PAGE_SIZE])
    )
    return Page([rows[pk] for pk in ids[:PAGE_SIZE]], has_more=len(ids) > PAGE_SIZE)


def ticket_ids(*, actor: Actor, filters: Filters) -> list[int]:
    """Those of one page, and the first of the next."""
    found, first = _filtered(actor, filters), (filters.page - 1) * PAGE_SIZE
    page = slice(first, first + PAGE_SIZE + 1)
    if filters.q:
        best = matching_claims(filters.q)
        found = found.filter(claim__in=best)
        if not filters.sort:
            by_claim = dict(found.values_list("claim", "pk"))
            return [by_claim[claim] for claim in best if claim in by_claim][page]
    usual = "newest" if filters.show in UNCOUNTED else "priority"
    order = SORTS[filters.sort or ("due" if filters.show == "overdue" else usual)][1]
    return list(found.order_by(*order).values_list("pk", flat=True)[page])


def neighbours(*, actor: Actor, filters: Filters, ticket: Ticket) -> tuple[Ticket | None, ...]:
    """The tickets before and after this one. One that is not on the page leads to its first."""
    ids = ticket_ids(actor=actor, filters=filters)
    place = ids.index(ticket.pk) if ticket.pk in ids else -1
    wanted = [ids[at] if 0 <= at < len(ids) else 0 for at in (place - 1, place + 1)]
    found = Ticket.objects.select_related("claim").in_bulk(wanted)
    return tuple(found.get(pk) for pk in wanted)


def list_sizes(actor: Actor) -> dict[str, int]:
    """Counting stops at COUNT_CAP."""
    return {
        name: _filtered(actor, Filters(show=name)).values("pk")[:COUNT_CAP].count()
        for name in LISTS
        if name not in UNCOUNTED
    }


@transaction.atomic
def save_view(*, actor: Actor, name: str, query: str) -> SavedView:
    user = tickets.member(actor)
    name = one_line(tickets.clean_text(name, "view's name", most=60))
    if SavedView.objects.filter(user=user).exclude(name=name).count() >= MAX_SAVED_VIEWS:
        raise InvalidInputError(f"You have {MAX_SAVED_VIEWS} saved views. Remove one first.")
    return SavedView.objects.update_or_create(user=user, name=name, defaults={"query": query})[0]


def _filtered(actor: Actor, filters: Filters) -> QuerySet[Ticket]:
    found = Ticket.objects.visible_to(actor).filter(_condition(filters.show, actor))
    if filters.suggestion == NO_SUGGESTION:
        found = found.filter(Q(verdict=None) | Q(is_blind=True))
    elif filters.suggestion:
        found = found.filter(verdict__label=filters.suggestion, is_blind=False)
    if filters.sender:
        found = found.filter(sender=filters.sender)
    return found.filter(assignee=filters.assignee) if filters.assignee else found


def _condition(show: str, actor: Actor) -> Q:
    return {
        "open": Q(is_open=True),
        "mine": Q(is_open=True, assignee=actor.user),
        "unassigned": Q(is_open=True, assignee=None),
        "flagged": Q(is_open=True, times_raised__gt=0),
        "overdue": Q(is_open=True, due_on__lt=timezone.localdate()),
        "returned": Q(stage=Stage.RETURNED),
        "approval": Q(stage=Stage.AWAITING_APPROVAL),
        "approved": Q(stage=Stage.APPROVED),
        "closed": Q(stage=Stage.CLOSED),
        "declined": Q(stage=Stage.DECLINED),
        "all": Q(),
    }[show]
