"""Where admins pause things, and set the desk's rules and rating scale."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import pauses
from accounts.models import Pause, Role
from accounts.requests import actor_of
from claims.editorial import policy, tickets
from claims.editorial.models import DeskRules, Rating
from claims.llm import assistant
from claims.models import LABEL_CHOICES
from claims.publishing.wayback import WAYBACK
from dashboard.access import requires
from dashboard.desk.forms import RatingForm, RulesForm, cleaned
from evidence.factchecks import google
from sources.ratings.domain_age import RDAP
from sources.search.chain import configured_providers
from sources.search.models import ProviderState
from verifact.errors import InvalidInputError


@requires(Role.ADMIN)
@require_safe
def controls_page(request: HttpRequest) -> HttpResponse:
    paused = dict(Pause.objects.values_list("name", "created_at"))
    ratings = list(Rating.objects.all())
    context = {
        "switches": [(name, *words, paused.get(name)) for name, words in _switches().items()],
        "rules": DeskRules.current(),
        "ratings": [*ratings, Rating(position=max((r.position for r in ratings), default=0) + 1)],
        "labels": LABEL_CHOICES,
    }
    return render(request, "desk/controls.html", context)


def _switches() -> dict[str, tuple[str, str]]:
    """The title of each, and what pausing it does."""
    paused = Pause.objects.filter(name__startswith=pauses.provider("")).values_list("name")
    names = {*ProviderState.objects.values_list("name", flat=True)}
    names.update(name.removeprefix(pauses.provider("")) for (name,) in paused)
    services = {each.service.name: each.service.title for each in configured_providers()}
    services |= {google.NAME: google.TITLE, RDAP.name: RDAP.title, WAYBACK.name: WAYBACK.title}
    services[assistant.NAME] = assistant.TITLE
    services |= {name: name for name in sorted(names - services.keys())}
    return {
        pauses.CHECKING: ("Checking", "new checks are kept, and wait."),
        pauses.ANONYMOUS_INTAKE: ("Anonymous intake", "readers cannot send claims."),
        **{
            pauses.provider(n): (title, "no calls are made to it.") for n, title in services.items()
        },
    }


@requires(Role.ADMIN)
@require_POST
def pause(request: HttpRequest) -> HttpResponse:
    name, paused, switches = request.POST.get("switch", ""), "pause" in request.POST, _switches()
    if name not in switches:
        raise InvalidInputError("There is no such switch.", field="switch")
    reason = tickets.clean_text(request.POST.get("reason", ""), "reason", required=False)
    pauses.set_paused(name, paused, actor=actor_of(request), reason=reason)
    messages.success(request, f"{switches[name][0]} is {'paused' if paused else 'on again'}.")
    return redirect("desk:controls")


@requires(Role.ADMIN)
@require_POST
def set_rules(request: HttpRequest) -> HttpResponse:
    policy.set_rules(actor=actor_of(request), **cleaned(RulesForm(request.POST)))
    messages.success(request, "The rules are saved.")
    return redirect("desk:controls")


@requires(Role.ADMIN)
@require_POST
def save_rating(request: HttpRequest, key: int | None = None) -> HttpResponse:
    rating = None if key is None else get_object_or_404(Rating, pk=key)
    values = cleaned(RatingForm(request.POST))
    rating = policy.save_rating(actor=actor_of(request), rating=rating, **values)
    messages.success(request, f"“{rating}” is saved.")
    return redirect("desk:controls")
