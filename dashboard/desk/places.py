"""Find a claim, and the way on from it through the list that its checker came from."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.text import Truncator

from accounts.requests import actor_of
from claims.editorial import queue
from claims.editorial.models import Ticket
from dashboard.desk.forms import FilterForm

_SESSION_KEY = "desk_queue"
_ONWARD_KEY = "desk_onward"


def ticket_or_404(request: HttpRequest, public_id: str) -> Ticket:
    visible = Ticket.objects.visible_to(actor_of(request)).select_related("claim", "assignee")
    return get_object_or_404(visible, claim__public_id=public_id)


def review_url(ticket: Ticket) -> str:
    return reverse("desk:review", args=[ticket.claim.public_id])


def in_brief(ticket: Ticket) -> str:
    """For a message that is read on the next claim's page."""
    return f"“{Truncator(ticket.claim.text).chars(90)}”"


def remember_list(request: HttpRequest, query: str) -> None:
    request.session.pop(_ONWARD_KEY, None)
    if request.session.get(_SESSION_KEY, "") != query:
        request.session[_SESSION_KEY] = query


def list_url(request: HttpRequest) -> str:
    return f"{reverse('desk:queue')}?{request.session.get(_SESSION_KEY, '')}".rstrip("?")


def neighbours(request: HttpRequest, ticket: Ticket) -> tuple[Ticket | None, ...]:
    form = FilterForm.from_query(request.session.get(_SESSION_KEY, ""))
    filters = form.filters if form.is_valid() else queue.Filters()
    actor = actor_of(request)
    previous, following = queue.neighbours(actor=actor, filters=filters, ticket=ticket)
    # Work on a claim changes its priority, so the way on is the one it had when it was opened.
    opened, onward = request.session.get(_ONWARD_KEY, (None, None))
    if opened != ticket.pk:
        request.session[_ONWARD_KEY] = (ticket.pk, following.pk if following else None)
    elif onward and (following is None or following.pk != onward):
        waiting = Ticket.objects.visible_to(actor).filter(pk=onward, is_open=True)
        following = waiting.select_related("claim").first() or following
    return previous, following


def next_url(request: HttpRequest, ticket: Ticket) -> str:
    """Ask before acting: the act may take the ticket off the list."""
    following = neighbours(request, ticket)[1]
    return review_url(following) if following else list_url(request)
