from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import pauses
from accounts.models import Actor, Role
from accounts.requests import actor_of
from claims.editorial import queue, tickets, triage
from claims.editorial.models import SavedView, Ticket
from claims.models import Claim
from dashboard.access import requires
from dashboard.desk import places
from dashboard.desk.forms import MAX_BULK, MEMBERS, BulkForm, FilterForm, cleaned
from verifact.errors import InvalidInputError, TooLargeError, VeriFactError
from verifact.nlp.text import one_line


@requires(Role.CHECKER)
@require_safe
def queue_page(request: HttpRequest) -> HttpResponse:
    actor, form = actor_of(request), FilterForm(request.GET)
    filters = form.filters
    page, sizes = queue.page_of(actor=actor, filters=filters), queue.list_sizes(actor)
    places.remember_list(request, form.query())
    has_more = page.has_more and filters.page < queue.MAX_PAGE
    context = {
        "form": form,
        "filters": filters,
        "tickets": page.tickets,
        "heading": queue.LISTS[filters.show],
        "lists": [(name, title, sizes.get(name)) for name, title in queue.LISTS.items()],
        "count_cap": queue.COUNT_CAP,
        "views": SavedView.objects.filter(user=actor.user),
        "query": form.query(page=""),
        "everywhere": form.query(show="all", page=""),
        "earlier": form.query(page=filters.page - 1) if filters.page > 1 else "",
        "later": form.query(page=filters.page + 1) if has_more else "",
        "members": MEMBERS.all(),
        "levels": Ticket.Level.choices,
        "decline_reasons": decline_reasons(),
        "is_paused": pauses.is_paused(pauses.CHECKING),
    }
    return render(request, "desk/queue.html", context)


def decline_reasons() -> list[tuple[str, Any]]:
    return [pair for pair in Ticket.DeclineReason.choices if pair[0] != Ticket.DeclineReason.SPLIT]


@requires(Role.CHECKER)
@require_POST
def bulk(request: HttpRequest) -> HttpResponse:
    actor, values = actor_of(request), cleaned(BulkForm(request.POST))
    ids = [one_line(each) for each in request.POST.getlist("claim")]
    if len(ids) > MAX_BULK:
        raise TooLargeError(f"At most {MAX_BULK} claims can be changed at once.")
    chosen = Ticket.objects.visible_to(actor).filter(claim__public_id__in=ids)
    changed, refusals = 0, Counter[str]()
    for ticket in chosen.select_related("claim"):
        try:
            _apply(actor, ticket.claim, values)
            changed += 1
        except VeriFactError as error:
            refusals[error.message] += 1
    if changed:
        messages.success(request, f"Changed {_claims(changed)}.")
    elif not refusals:
        messages.warning(request, "Tick the claims to change first.")
    for message, count in refusals.items():
        messages.warning(request, f"Left {_claims(count)} alone. {message}")
    return redirect(places.list_url(request))


def _apply(actor: Actor, claim: Claim, values: dict[str, Any]) -> None:
    match values["action"]:
        case "take":
            triage.assign(actor=actor, claim=claim, user=actor.user)
        case "assign":
            triage.assign(actor=actor, claim=claim, user=values["assignee"])
        case "due":
            triage.set_due_date(actor=actor, claim=claim, due_on=values["due_on"])
        case "harm":
            triage.weigh(actor=actor, claim=claim, harm=values["harm"])
        case "decline":
            triage.decline(actor=actor, claim=claim, reason=values["reason"], note=values["note"])
        case "reopen":
            triage.reopen(actor=actor, claim=claim)


def _claims(count: int) -> str:
    return "1 claim" if count == 1 else f"{count} claims"


@requires(Role.CHECKER)
@require_POST
def save_view(request: HttpRequest) -> HttpResponse:
    form = FilterForm.from_query(request.POST.get("query", ""))
    if not form.is_valid():
        raise InvalidInputError("Those filters are not ones that the queue has.")
    name, query = request.POST.get("name", ""), form.query(page="")
    view = queue.save_view(actor=actor_of(request), name=name, query=query)
    return redirect(f"{reverse('desk:queue')}?{view.query}")


@requires(Role.CHECKER)
@require_POST
def forget_view(request: HttpRequest, public_id: str) -> HttpResponse:
    get_object_or_404(
        SavedView, public_id=public_id, user=tickets.member(actor_of(request))
    ).delete()
    return redirect("desk:queue")
