from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.requests import actor_of, client_address
from claims.models import Claim, Verdict
from claims.publishing import public
from claims.publishing.feedback import admit_reader, erase, submit_feedback
from claims.publishing.models import Feedback
from dashboard.problems import with_status_of
from verifact.errors import VeriFactError


@require_POST
def on_publication(request: HttpRequest, public_id: str) -> HttpResponse:
    return _take(request, get_object_or_404(public.readable(), public_id=public_id).claim)


@require_POST
def on_verdict(request: HttpRequest, public_id: str) -> HttpResponse:
    verdict = get_object_or_404(public.verdicts_by_link(actor_of(request)), public_id=public_id)
    return _take(request, verdict.claim, verdict)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def tracking(request: HttpRequest, public_id: str) -> HttpResponse:
    """Holding the link is what entitles a reader to see the outcome, and to erase their details."""
    own = Feedback.objects.filter(public_id=public_id, partner=None)
    feedback = get_object_or_404(own)
    if request.method == "POST":
        erase(actor=actor_of(request), feedback=own)
        return redirect("public:tracking", public_id)
    publication = public.publication_on(feedback.claim)
    # The claim's own row may since have been reworded in a draft, which is not public.
    worded = feedback.verdict.statement["text"] if feedback.verdict else ""
    claim = publication.edition.claim if publication else worded
    context = {"feedback": feedback, "publication": publication, "claim": claim}
    return render(request, "public/tracking.html", context)


def _take(request: HttpRequest, claim: Claim, verdict: Verdict | None = None) -> HttpResponse:
    typed = {name: request.POST.get(name, "") for name in ("kind", "comment", "link", "email")}
    try:
        admit_reader(address=client_address(request))
        feedback = submit_feedback(actor=actor_of(request), claim=claim, verdict=verdict, **typed)
    except VeriFactError as error:
        context = {"typed": typed, "problem": error.message}
        return with_status_of(error, render(request, "public/feedback_again.html", context))
    return redirect("public:tracking", feedback.public_id)
