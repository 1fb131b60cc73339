from itertools import zip_longest
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import pauses
from accounts.requests import actor_of, client_address
from claims.investigation.trace import progress_of
from claims.models import Check, Submission
from claims.options import MAX_SPEAKER_CHARACTERS, CheckOptions
from claims.sent import Sent
from claims.services.results import check_result, entries_of
from claims.services.submissions import admit_anonymous, submit
from claims.stages import Stage
from dashboard import wording
from dashboard.access import detour_if_blind
from dashboard.documents import document_of
from dashboard.problems import with_status_of
from verifact.errors import VeriFactError

CLAIMS_ON_A_PAGE = 5


class SettingForm(forms.Form):
    speaker = forms.CharField(
        label=gettext_lazy("Speaker"), required=False, max_length=MAX_SPEAKER_CHARACTERS
    )
    claim_date = forms.DateField(
        label=gettext_lazy("Date of the claim"),
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    form = SettingForm(request.POST or None)
    context = {"form": form, "typed": request.POST.get("claim", "")}
    if not form.is_valid():
        return render(request, "checking/home.html", context, status=400 if form.errors else 200)
    actor = actor_of(request)
    try:
        sent = Sent.from_box(request.POST.get("claim", ""), **form.cleaned_data).cleaned()
        if actor.is_anonymous:
            admit_anonymous(address=client_address(request))
        options = CheckOptions(
            investigate="investigate" in request.POST, max_claims=CLAIMS_ON_A_PAGE
        )
        check = submit(actor=actor, sent=sent, options=options)
    except VeriFactError as error:
        page = render(request, "checking/home.html", {**context, "problem": error.message})
        return with_status_of(error, page)
    return redirect("check", check.public_id)


@require_safe
@never_cache
def check_page(request: HttpRequest, public_id: str) -> HttpResponse:
    reachable = Check.objects.reachable_by_link(actor_of(request))
    check = get_object_or_404(reachable.select_related("submission"), public_id=public_id)
    if detour := detour_if_blind(request, [check]):
        return detour
    # Read once: a verdict may be stored at any moment, and the page must be of one moment.
    entries = entries_of(check)
    still_open = "".join(str(int(entry.is_open)) for entry in entries)
    state = f"{check.stage}-{check.status}-{still_open}{progress_of(check)}"
    if request.GET.get("seen") == state:
        # Nothing new: htmx leaves the page, and the reader's place in it, alone.
        return HttpResponse(status=204)
    result = check_result(check, entries)
    context = {
        "check": check,
        "state": state,
        "document": document_of(check, entries),
        "heading": _heading(check.submission),
        "stages": _stages(check),
        "is_paused": check.is_open and pauses.is_paused(pauses.CHECKING),
        "results": zip_longest(result.get("claims") or [result], entries),
        "announcement": wording.STAGES.get(Stage(check.stage)) or result.get("summary", _("Done")),
    }
    template = "_update" if "HX-Request" in request.headers else "check"
    page = render(request, f"checking/{template}.html", context)
    page["X-Robots-Tag"] = "noindex"
    return page


def _heading(submission: Submission) -> str:
    if submission.kind == Submission.Kind.CLAIM:
        return submission.text
    if submission.kind == Submission.Kind.URL:
        return (submission.article and submission.article.title) or submission.url
    return _("The claims in this text")


def _stages(check: Check) -> list[dict[str, Any]]:
    order = list(Stage)
    reached = order.index(Stage(check.stage))
    return [
        {
            "title": title,
            "is_current": order.index(stage) == reached,
            "is_passed": order.index(stage) < reached,
        }
        for stage, title in wording.STAGES.items()
        if stage is not Stage.DETECTING or check.submission.kind != Submission.Kind.CLAIM
    ]
