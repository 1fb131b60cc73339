"""Tiers and publishers. Nothing is saved before its effect has been shown."""

from collections.abc import Callable
from copy import copy

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts import audit
from accounts.models import Role
from accounts.requests import actor_of
from claims.insight.impact import impact_of
from dashboard.access import requires
from evidence.models import Snapshot
from evidence.snapshots import fetched_page
from sources.addresses import normalise_url
from sources.credibility import credibility_of
from sources.models import ListedRating, Publisher, Tier
from sources.ratings import changes
from sources.ratings.domain_age import learn_age
from sources.ratings.forms import PublisherForm, TierForm
from verifact.nlp.text import digest, one_line

PER_PAGE = 50


@requires(Role.CHECKER)
@require_safe
def publishers(request: HttpRequest) -> HttpResponse:
    found = Publisher.objects.select_related("tier")
    if words := one_line(request.GET.get("q", "")):
        named = Q(name__icontains=words) | Q(owner_group__icontains=words)
        found = found.filter(named | Q(pattern__icontains=words))
    if tier := one_line(request.GET.get("tier", "")):
        found = found.filter(tier__slug=tier)
    if request.GET.get("due"):
        found = found.filter(review_on__lte=timezone.localdate())
    context = {
        "page": Paginator(found, PER_PAGE).get_page(request.GET.get("page")),
        "tiers": Tier.objects.annotate(size=Count("publishers")).order_by("-weight", "name"),
        "lists": ListedRating.objects.values("list_name").annotate(size=Count("pk")),
        "today": timezone.localdate(),
    }
    return render(request, "governance/sources.html", context)


@requires(Role.CHECKER)
@require_safe
def look_up(request: HttpRequest) -> HttpResponse:
    typed = one_line(request.GET.get("url", ""))[:2048]
    url = normalise_url(typed if "://" in typed else f"https://{typed}")
    if (first := credibility_of(url)).score is not None:
        learn_age(first.domain)
    visible = Snapshot.objects.visible_to(actor_of(request)).defer("original")
    snapshot = visible.filter(public_id=one_line(request.GET.get("snapshot", ""))).first()
    rating = credibility_of(url, fetched_page(snapshot) if snapshot else None)
    publisher = (
        Publisher.objects.filter(pk=rating.publisher_id).first() if rating.publisher_id else None
    )
    return render(request, "governance/look_up.html", {"rating": rating, "publisher": publisher})


@requires(Role.ADMIN)
def edit_publisher(request: HttpRequest, public_id: str | None = None) -> HttpResponse:
    publisher = get_object_or_404(Publisher, public_id=public_id) if public_id else None
    start = {} if publisher else dict.fromkeys(("name", "pattern"), request.GET.get("pattern"))
    form = PublisherForm(request.POST or None, instance=publisher, initial=start)
    actor = actor_of(request)
    return _edit(request, form, lambda each: changes.save_publisher(actor=actor, publisher=each))


@requires(Role.ADMIN)
def edit_tier(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    tier = get_object_or_404(Tier, slug=one_line(slug)) if slug else None
    form = TierForm(request.POST or None, instance=tier)
    actor = actor_of(request)
    return _edit(request, form, lambda each: changes.save_tier(actor=actor, tier=each))


def _edit(request: HttpRequest, form: ModelForm, save: Callable[..., None]) -> HttpResponse:
    record = form.instance
    is_removal = bool(record.pk and form.is_bound) and (
        "remove" in request.POST or "remove" in request.GET
    )
    context = {
        "form": form,
        "kind": record._meta.verbose_name,
        "title": str(record) if record.pk else f"A new {record._meta.verbose_name}",
        "history": audit.history(record)[:50] if record.pk else None,
        "is_removal": is_removal,
    }

    def change() -> None:
        # A copy, because the preview's trial run would leave an id on a new record.
        if is_removal:
            changes.remove(actor=actor_of(request), record=copy(record))
        else:
            save(copy(record))

    if is_removal or form.is_valid():
        values = digest(str(is_removal), *(str(field.value()) for field in form))
        if request.POST.get("previewed") == values:
            change()
            messages.success(request, "Saved. Earlier verdicts keep the weights that they used.")
            return redirect("governance:sources")
        context |= {"impact": impact_of(change), "previewed": values}
    return render(request, "governance/edit.html", context)
