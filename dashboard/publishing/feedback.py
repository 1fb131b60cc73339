from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Role
from accounts.requests import actor_of
from claims.editorial.merging import root_of
from claims.publishing import feedback as service
from claims.publishing.models import Feedback
from dashboard.access import requires
from verifact.nlp.text import one_line

PER_PAGE = 50


@requires(Role.CHECKER)
@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    waiting = _visible(request).filter(status=Feedback.Status.OPEN)
    by_deadline = waiting.order_by(F("due_on").asc(nulls_last=True), "id")
    page = Paginator(by_deadline, PER_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "publishing/feedback.html", {"page": page, "today": timezone.localdate()}
    )


@requires(Role.CHECKER)
@require_POST
def answer(request: HttpRequest, key: int) -> HttpResponse:
    feedback = get_object_or_404(_visible(request), pk=key)
    status, outcome = request.POST.get("status", ""), request.POST.get("outcome", "")
    service.answer(actor=actor_of(request), feedback=feedback, status=status, outcome=outcome)
    return _back_to_review(request, feedback, "Answered. The sender's tracking link shows it.")


@requires(Role.CHECKER)
@require_POST
def add_link(request: HttpRequest, key: int) -> HttpResponse:
    feedback = get_object_or_404(_visible(request), pk=key)
    service.add_link_as_evidence(actor=actor_of(request), feedback=feedback)
    return _back_to_review(request, feedback, "The link was read and added to the evidence.")


@requires(Role.EDITOR)
@require_POST
def erase(request: HttpRequest) -> HttpResponse:
    """By the reader's mail address or tracking link."""
    given = one_line(request.POST.get("reader", ""))
    theirs = Q(public_id=given.rstrip("/").rpartition("/")[2]) | Q(email__iexact=given)
    found = Feedback.objects.filter(theirs) if given else Feedback.objects.none()
    messages.info(
        request, f"Messages erased: {service.erase(actor=actor_of(request), feedback=found)}."
    )
    return redirect("publishing:feedback")


def _visible(request: HttpRequest) -> QuerySet[Feedback]:
    found = Feedback.objects.filter(actor_of(request).may_see(through="claim"))
    return found.select_related("claim", "assignee")


def _back_to_review(request: HttpRequest, feedback: Feedback, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("desk:review", root_of(feedback.claim).public_id)
