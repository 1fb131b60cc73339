"""Write, compare and sign off."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Role
from accounts.requests import actor_of
from claims.editorial import blind, signoff, writing
from claims.editorial.models import DeskRules, Ticket
from claims.types import Label
from dashboard.access import requires
from dashboard.desk import places
from dashboard.desk.acting import Done, action, refusal
from dashboard.desk.comparing import changes_between
from dashboard.desk.forms import BlindForm, RevisionForm, WriteupForm, cleaned
from dashboard.desk.review import render_review
from dashboard.problems import with_status_of
from verifact.errors import VeriFactError


@requires(Role.CHECKER)
@require_POST
def autosave(request: HttpRequest, public_id: str) -> HttpResponse:
    claim, form = places.ticket_or_404(request, public_id).claim, WriteupForm(request.POST)
    try:
        based_on = cleaned(form)["based_on"]
        writing.autosave(
            actor=actor_of(request), claim=claim, writeup=form.writeup, based_on=based_on
        )
    except VeriFactError as error:
        return refusal(error)
    latest, status = writing.latest_revision(claim), "Draft kept"
    if latest and latest.number != based_on:
        status += f". {latest.author} has saved revision {latest.number} meanwhile"
    return HttpResponse(status, "text/plain; charset=utf-8")


@requires(Role.CHECKER)
@require_POST
def save(request: HttpRequest, public_id: str) -> HttpResponse:
    ticket, form = places.ticket_or_404(request, public_id), WriteupForm(request.POST)
    actor, claim, writeup = actor_of(request), ticket.claim, form.writeup
    based_on = cleaned(form)["over"] or cleaned(form)["based_on"]
    here, onward = places.review_url(ticket), places.next_url(request, ticket)
    try:
        # The draft goes first, so that it is safe whatever becomes of the revision.
        writing.autosave(actor=actor, claim=claim, writeup=writeup, based_on=based_on)
        revision = writing.save_revision(
            actor=actor, claim=claim, writeup=writeup, based_on=based_on
        )
    except VeriFactError as error:
        fresh = places.ticket_or_404(request, public_id)
        page = render_review(request, fresh, (writeup, based_on), error.message)
        return with_status_of(error, page)
    if "submit" not in request.POST:
        messages.success(request, f"Saved as revision {revision.number}.")
        return redirect(here)
    try:
        signoff.submit_for_approval(actor=actor, claim=claim, number=revision.number)
    except VeriFactError as error:
        messages.warning(request, f"Saved, but not sent for approval. {error.message}")
        return redirect(here)
    messages.success(request, f"Sent for approval: {places.in_brief(ticket)}")
    approves_own = (
        actor.user and actor.user.is_editor and not DeskRules.current().needs_second_editor
    )
    return redirect(here if approves_own else onward)


@action()
def discard_draft(request: HttpRequest, ticket: Ticket) -> Done:
    writing.discard_draft(actor=actor_of(request), claim=ticket.claim)
    return Done("Your draft was discarded.", places.review_url(ticket))


@action()
def decide_blind(request: HttpRequest, ticket: Ticket) -> Done:
    rating = cleaned(BlindForm(request.POST))["rating"]
    decision = blind.decide_blind(actor=actor_of(request), claim=ticket.claim, rating=rating)
    machine = Label(decision.verdict.label).verdict
    return Done(f"You said {rating}. The machine said {machine}.", places.review_url(ticket))


@action(Role.EDITOR)
def approve(request: HttpRequest, ticket: Ticket) -> Done:
    onward, number = places.next_url(request, ticket), cleaned(RevisionForm(request.POST))["number"]
    accepted = request.POST.getlist("accepted")
    signoff.approve(actor=actor_of(request), claim=ticket.claim, number=number, accepted=accepted)
    go_to = onward if "advance" in request.POST else places.review_url(ticket)
    return Done(f"Approved revision {number} of {places.in_brief(ticket)}", go_to)


@action(Role.EDITOR)
def return_draft(request: HttpRequest, ticket: Ticket) -> Done:
    onward, values = places.next_url(request, ticket), cleaned(RevisionForm(request.POST))
    signoff.return_draft(actor=actor_of(request), claim=ticket.claim, **values)
    return Done(f"Returned to its author: {places.in_brief(ticket)}", onward)


@requires(Role.CHECKER)
@require_safe
def revisions_page(request: HttpRequest, public_id: str) -> HttpResponse:
    claim = places.ticket_or_404(request, public_id).claim
    revisions = list(
        claim.revisions.select_related("author", "approved_by", "rating").order_by("-number")
    )
    if not revisions:
        raise Http404
    by_number = {str(revision.number): revision for revision in revisions}
    new = by_number.get(request.GET.get("to", ""), revisions[0])
    old = by_number.get(request.GET.get("from", str(new.number - 1)), new)
    context = {
        "claim": claim,
        "revisions": revisions,
        "old": old,
        "new": new,
        "changes": changes_between(writing.Writeup.of(old), writing.Writeup.of(new)),
    }
    return render(request, "desk/revisions.html", context)
