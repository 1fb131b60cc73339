from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Role
from accounts.requests import actor_of
from claims.editorial.search import likely_duplicates
from claims.editorial.writing import latest_revision
from claims.models import Claim
from claims.publishing import editions, redaction
from claims.publishing.models import Publication
from dashboard.access import requires
from dashboard.problems import with_status_of
from dashboard.public.pages import edition_context
from verifact.errors import ConflictError, InvalidInputError, VeriFactError


@requires(Role.CHECKER)
@require_safe
def preview(request: HttpRequest, public_id: str) -> HttpResponse:
    return _preview(request, _claim(request, public_id))


@requires(Role.EDITOR)
@require_POST
def publish(request: HttpRequest, public_id: str) -> HttpResponse:
    claim, number = _claim(request, public_id), request.POST.get("revision", "")
    try:
        edition = editions.publish(
            actor=actor_of(request),
            claim=claim,
            revision_number=int(number) if number.isdecimal() and len(number) < 9 else 0,
            kind=request.POST.get("kind", ""),
            note=request.POST.get("note", ""),
        )
    except VeriFactError as error:
        return with_status_of(error, _preview(request, claim, problem=error.message))
    return redirect(edition.publication)


@requires(Role.EDITOR)
@require_POST
def retract(request: HttpRequest, public_id: str) -> HttpResponse:
    claim, note = _claim(request, public_id), request.POST.get("note", "")
    return redirect(editions.retract(actor=actor_of(request), claim=claim, note=note).publication)


@requires(Role.ADMIN)
def takedown(request: HttpRequest, public_id: str) -> HttpResponse:
    claim, actor = _claim(request, public_id), actor_of(request)
    snapshots = redaction.sources_of(claim).only("public_id", "title", "url")
    if request.method != "POST":
        alike = [each.ticket.claim for each in likely_duplicates(actor=actor, claim=claim)]
        context = {"claim": claim, "snapshots": snapshots, "alike": alike}
        return render(request, "publishing/takedown.html", context)
    reason = request.POST.get("reason", "")
    chosen = [each for each in snapshots if each.public_id in request.POST.getlist("snapshot")]
    if not chosen and "claim" not in request.POST:
        raise InvalidInputError("Choose what to redact.")
    with transaction.atomic():
        for snapshot in chosen:
            redaction.redact_snapshot(actor=actor, snapshot=snapshot, reason=reason)
        if "claim" in request.POST:
            redaction.redact_claim(actor=actor, claim=claim, reason=reason)
    messages.success(request, "Redacted. The hashes and an audit entry remain.")
    return redirect("desk:review", public_id)


def _claim(request: HttpRequest, public_id: str) -> Claim:
    return get_object_or_404(Claim.objects.visible_to(actor_of(request)), public_id=public_id)


def _preview(request: HttpRequest, claim: Claim, problem: str = "") -> HttpResponse:
    revision = latest_revision(claim)
    if revision is None:
        raise ConflictError("Nothing has been written yet.")
    edition = editions.draft_edition(revision)
    if claim.ticket.is_blind:
        edition.suggestion = ""
    context = {
        **edition_context(edition),
        "claim": claim,
        "revision": revision,
        "is_change": Publication.objects.filter(claim=claim).exists(),
        "problem": problem,
        "base_url": settings.VERIFACT_BASE_URL,
        "is_elsewhere": request.get_host() != urlsplit(settings.VERIFACT_BASE_URL).netloc,
    }
    return render(request, "publishing/preview.html", context)
