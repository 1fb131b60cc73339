"""The review page's buttons that concern the claim itself."""

import re

from django.http import HttpRequest

from accounts.models import Role
from accounts.requests import actor_of
from claims.editorial import merging, rewording, triage
from claims.editorial.models import Note, Ticket
from dashboard.desk import places
from dashboard.desk.acting import Done, action
from dashboard.desk.forms import DeclineForm, TriageForm, WordingForm, cleaned
from verifact.errors import InvalidInputError

_PUBLIC_ID = re.compile("[0-9a-f]{32}")


@action()
def set_fields(request: HttpRequest, ticket: Ticket) -> Done:
    actor, claim, values = actor_of(request), ticket.claim, cleaned(TriageForm(request.POST))
    if "assignee" in request.POST:
        triage.assign(actor=actor, claim=claim, user=values["assignee"])
    if "due_on" in request.POST:
        triage.set_due_date(actor=actor, claim=claim, due_on=values["due_on"])
    triage.weigh(actor=actor, claim=claim, harm=values["harm"], reach=values["reach"])
    return Done("Saved.")


@action()
def add_note(request: HttpRequest, ticket: Ticket) -> Done:
    text, kind = request.POST.get("text", ""), request.POST.get("kind", Note.Kind.NOTE)
    triage.add_note(actor=actor_of(request), claim=ticket.claim, text=text, kind=kind)
    return Done("Noted.")


@action()
def decline(request: HttpRequest, ticket: Ticket) -> Done:
    onward = places.next_url(request, ticket)
    values = cleaned(DeclineForm(request.POST))
    triage.decline(actor=actor_of(request), claim=ticket.claim, **values)
    return Done(f"Declined: {places.in_brief(ticket)}", onward)


@action()
def reopen(request: HttpRequest, ticket: Ticket) -> Done:
    triage.reopen(actor=actor_of(request), claim=ticket.claim)
    return Done("The claim is back in the queue.", places.review_url(ticket))


@action(Role.EDITOR)
def dismiss(request: HttpRequest, ticket: Ticket) -> Done:
    onward, reason = places.next_url(request, ticket), request.POST.get("reason", "")
    triage.dismiss(actor=actor_of(request), claim=ticket.claim, reason=reason)
    return Done(f"The published check stands: {places.in_brief(ticket)}", onward)


@action()
def recuse(request: HttpRequest, ticket: Ticket) -> Done:
    onward, reason = places.next_url(request, ticket), request.POST.get("reason", "")
    triage.recuse(actor=actor_of(request), claim=ticket.claim, reason=reason)
    return Done(f"You are recused from: {places.in_brief(ticket)}", onward)


@action()
def merge(request: HttpRequest, ticket: Ticket) -> Done:
    """Merges this claim into the other, or with `keep` the other into this one."""
    named = _PUBLIC_ID.search(request.POST.get("other", ""))
    visible = Ticket.objects.visible_to(actor_of(request))
    other = visible.filter(claim__public_id=named[0]).first() if named else None
    if other is None:
        raise InvalidInputError("Paste the address of the other claim's review page.")
    leaving, staying = (other, ticket) if "keep" in request.POST else (ticket, other)
    merging.merge(actor=actor_of(request), claim=leaving.claim, into=staying.claim)
    return Done("Merged. You can undo it under “Where it appeared”.", places.review_url(staying))


@action()
def unmerge(request: HttpRequest, ticket: Ticket) -> Done:
    merging.unmerge(actor=actor_of(request), claim=ticket.claim)
    return Done("This is a claim of its own again.", places.review_url(ticket))


@action()
def reword(request: HttpRequest, ticket: Ticket) -> Done:
    values = cleaned(WordingForm(request.POST))
    rewording.reword(actor=actor_of(request), claim=ticket.claim, **values)
    return Done("Saved.", places.review_url(ticket))


@action()
def split(request: HttpRequest, ticket: Ticket) -> Done:
    lines = request.POST.get("parts", "").splitlines()
    parts = rewording.split(actor=actor_of(request), claim=ticket.claim, parts=lines)
    first = places.ticket_or_404(request, parts[0].public_id)
    return Done(f"Split into {len(parts)} claims. This is the first.", places.review_url(first))


@action()
def rerun(request: HttpRequest, ticket: Ticket) -> Done:
    investigate = "investigate" in request.POST
    rewording.rerun(actor=actor_of(request), claim=ticket.claim, investigate=investigate)
    return Done("Checking again. Your changes to the evidence will be kept.")
