from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import pauses
from accounts.requests import actor_of, client_address
from claims.answers.models import AnswerSet
from claims.answers.results import set_result
from claims.answers.scoring import Badge
from claims.answers.services import checks_of, submit_answers, validate_answers
from claims.models import Check, CheckEntry
from claims.services.submissions import admit_anonymous
from dashboard.access import detour_if_blind
from dashboard.answers.forms import ComparisonForm
from dashboard.problems import with_status_of
from verifact.errors import VeriFactError

# Each badge's tone and its words, since colour alone tells some readers nothing.
_BADGES = {
    Badge.GREEN: ("success", _("Well supported")),
    Badge.YELLOW: ("warning", _("Partly supported")),
    Badge.RED: ("error", _("Poorly supported")),
    Badge.GREY: ("plain", _("Nothing to check")),
}


@require_http_methods(["GET", "HEAD", "POST"])
def compare(request: HttpRequest) -> HttpResponse:
    form = ComparisonForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(
            request, "answers/compare.html", {"form": form}, status=400 if form.errors else 200
        )
    actor, answers = actor_of(request), form.answers()
    try:
        validate_answers(answers, compare=True)
        if actor.is_anonymous:
            admit_anonymous(address=client_address(request), checks=len(answers))
        answer_set = submit_answers(actor=actor, answers=answers, compare=True)
    except VeriFactError as error:
        page = render(request, "answers/compare.html", {"form": form, "problem": error.message})
        return with_status_of(error, page)
    return redirect("comparison", answer_set.public_id)


@require_safe
@never_cache
def comparison(request: HttpRequest, public_id: str) -> HttpResponse:
    reachable = AnswerSet.objects.reachable_by_link(actor_of(request))
    answer_set = get_object_or_404(reachable, public_id=public_id, is_comparison=True)
    checks = checks_of(answer_set)
    if detour := detour_if_blind(request, checks):
        return detour
    state = _state(checks)
    if request.GET.get("seen") == state:
        return HttpResponse(status=204)
    result = set_result(answer_set)
    for answer in result["answers"]:
        answer["tone"], answer["badge_words"] = _BADGES.get(answer["badge"], ("plain", ""))
    is_open = result["status"] == "pending"
    context = {
        "comparison": result,
        "answers": sorted(result["answers"], key=lambda a: (a["rank"] is None, a["rank"])),
        "is_open": is_open,
        "is_paused": is_open and pauses.is_paused(pauses.CHECKING),
        "state": state,
    }
    template = "_ranking" if "HX-Request" in request.headers else "comparison"
    page = render(request, f"answers/{template}.html", context)
    page["X-Robots-Tag"] = "noindex"
    return page


def _state(checks: list[Check]) -> str:
    """Changes whenever the page would."""
    entries = CheckEntry.objects.filter(run__in=checks)
    waiting = entries.filter(verdict=None, error_code="").count()
    return f"{sum(check.is_open for check in checks)}-{entries.count()}-{waiting}"
