"""Add, change and open a claim's evidence."""

import mimetypes

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts.models import Role
from accounts.requests import actor_of
from claims.editorial import additions, working
from claims.editorial.models import Exhibit, Ticket
from dashboard.access import requires
from dashboard.desk import places
from dashboard.desk.acting import Done, action
from dashboard.desk.forms import QuoteForm, cleaned
from evidence.models import Snapshot
from verifact.errors import InvalidInputError

# Downloaded with their own ending. Anything else gets ".txt", so that no browser will run it.
_DOCUMENT_TYPES = ("application/pdf", "application/vnd.openxmlformats-officedocument.")


@action()
def mark(request: HttpRequest, ticket: Ticket, number: int) -> Done:
    posted = request.POST
    working.mark_exhibit(
        actor=actor_of(request),
        claim=ticket.claim,
        number=number,
        stance=posted.get("stance"),
        standing=posted.get("standing"),
        is_excluded=posted["excluded"] == "yes" if "excluded" in posted else None,
        reason=posted.get("reason", ""),
    )
    return Done(f"Changed [{number}].")


@action()
def add_url(request: HttpRequest, ticket: Ticket) -> Done:
    url = request.POST.get("url", "")
    return _added(additions.add_url(actor=actor_of(request), claim=ticket.claim, url=url))


@action()
def add_file(request: HttpRequest, ticket: Ticket) -> Done:
    (data, name), url = _upload(request), request.POST.get("url", "")
    return _added(
        additions.add_file(
            actor=actor_of(request), claim=ticket.claim, data=data, name=name, url=url
        )
    )


@action()
def add_screenshot(request: HttpRequest, ticket: Ticket) -> Done:
    words = {name: request.POST.get(name, "") for name in ("text", "title", "url")}
    data = _upload(request)[0]
    return _added(
        additions.add_screenshot(actor=actor_of(request), claim=ticket.claim, data=data, **words)
    )


@action()
def add_quote(request: HttpRequest, ticket: Ticket) -> Done:
    values = cleaned(QuoteForm(request.POST))
    return _added(additions.add_quote(actor=actor_of(request), claim=ticket.claim, **values))


@action()
def quote_snapshot(request: HttpRequest, ticket: Ticket, snapshot_id: str) -> Done:
    snapshot, text = _snapshot(request, snapshot_id), request.POST.get("text", "")
    return _added(
        additions.quote_snapshot(
            actor=actor_of(request), claim=ticket.claim, snapshot=snapshot, text=text
        )
    )


@requires(Role.CHECKER)
@require_safe
def snapshot_page(request: HttpRequest, public_id: str, snapshot_id: str) -> HttpResponse:
    ticket, snapshot = places.ticket_or_404(request, public_id), _snapshot(request, snapshot_id)
    exhibits = ticket.claim.exhibits.filter(passage__snapshot=snapshot).select_related("passage")
    spans = {str(each.number): (each.passage.start, each.passage.end) for each in exhibits}
    start, end = spans.get(request.GET.get("passage", ""), (0, 0))
    context = {
        "claim": ticket.claim,
        "snapshot": snapshot,
        "before": snapshot.text[:start],
        "quote": snapshot.text[start:end],
        "after": snapshot.text[end:],
        "has_original": Snapshot.objects.filter(pk=snapshot.pk).exclude(original=b"").exists(),
        "is_picture": snapshot.media_type in additions.IMAGE_TYPES,
    }
    is_htmx = "HX-Request" in request.headers
    return render(request, "desk/_snapshot.html" if is_htmx else "desk/snapshot.html", context)


@requires(Role.CHECKER)
@require_safe
def original(request: HttpRequest, snapshot_id: str) -> HttpResponse:
    """A stranger's bytes: a picture is shown, and all else is an inert download."""
    snapshot = _snapshot(request, snapshot_id)
    data, media_type = bytes(snapshot.original), snapshot.media_type
    if not data:
        raise Http404
    opening = additions.IMAGE_TYPES.get(media_type)
    is_picture = bool(opening and opening.match(data))
    ending = mimetypes.guess_extension(media_type) or ""
    if not is_picture and not media_type.startswith(_DOCUMENT_TYPES):
        ending = f"{ending.removesuffix('.txt')}.txt"
    response = HttpResponse(data, media_type if is_picture else "application/octet-stream")
    name = f"source-{snapshot.public_id[:8]}{ending}"
    response["Content-Disposition"] = content_disposition_header(not is_picture, name) or ""
    response["Content-Security-Policy"] = "default-src 'none'; sandbox"
    return response


def _snapshot(request: HttpRequest, public_id: str) -> Snapshot:
    visible = Snapshot.objects.visible_to(actor_of(request)).defer("original")
    return get_object_or_404(visible, public_id=public_id)


def _upload(request: HttpRequest) -> tuple[bytes, str]:
    """One byte past the limit is enough for the service to refuse it."""
    upload = request.FILES.get("file")
    if not isinstance(upload, UploadedFile):
        raise InvalidInputError("Choose a file.", field="file")
    return upload.read(additions.MAX_FILE_BYTES + 1), upload.name or ""


def _added(exhibits: list[Exhibit]) -> Done:
    message = f"Added {''.join(map(str, exhibits))}."
    if exhibits[0].way == Exhibit.Way.PASTED:
        message += " No stored copy of its source holds those words, so the approver will be asked."
    return Done(message)
