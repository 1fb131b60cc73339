"""Checks of the search providers. A live check spends one search with each."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings

from accounts.models import OPERATOR
from sources.search import metering
from sources.search.chain import PROVIDERS
from sources.search.errors import BadKeyError, ProviderError, QuotaError
from sources.search.models import ProviderState
from sources.search.types import Provider, Query
from verifact.diagnosis import Diagnosis, Health

PROBE = Query("weather", limit=1)

_NEEDS = {"tavily": "TAVILY_API_KEY", "brave": "BRAVE_API_KEY", "searxng": "VERIFACT_SEARXNG_URL"}
_REMEDIES = {
    QuotaError.code: "Add credits or wait for the quota to renew, then run `verifact doctor`.",
    BadKeyError.code: "Correct that setting, then run `verifact doctor`.",
}


def checks(*, live: bool) -> Iterator[Diagnosis]:
    if settings.VERIFACT_OFFLINE:
        detail = "Searching and fetching are switched off, so the library alone decides."
        yield Diagnosis("Search", "Web search", Health.OFF, detail, "Unset VERIFACT_OFFLINE.")
    for name in dict.fromkeys([*settings.VERIFACT_SEARCH, *PROVIDERS]):
        yield _diagnose(PROVIDERS[name](), live=live)
    uses_wikipedia = "wikipedia" in settings.VERIFACT_SEARCH and not settings.VERIFACT_OFFLINE
    if uses_wikipedia and not settings.VERIFACT_CONTACT:
        yield Diagnosis(
            "Search",
            "Contact",
            Health.WARNING,
            "Wikipedia allows few searches to callers who give no contact.",
            "Set VERIFACT_CONTACT to your desk's email or web address.",
        )


def _diagnose(provider: Provider, *, live: bool) -> Diagnosis:
    service = provider.service
    found = partial(Diagnosis, "Search", service.title)
    if service.name not in settings.VERIFACT_SEARCH:
        needed = _NEEDS.get(service.name)
        if needed and not getattr(settings, needed):
            return found(Health.OFF, "Not set up.", f"To use it, set {needed}.")
        return found(
            Health.OFF, "Not chosen.", f"To use it, add {service.name} to VERIFACT_SEARCH."
        )
    if settings.VERIFACT_OFFLINE:
        return found(Health.OFF, "Set up, and not called while offline.")
    if metering.is_paused(service):
        return found(Health.OFF, "Paused by an admin.", "Resume it in the desk's controls.")
    if live:
        return _probe(provider)
    state = ProviderState.objects.filter(name=service.name, failures_in_a_row__gt=0).first()
    if state:
        detail = f"Its last call failed: {state.last_error}"
        return found(Health.WARNING, detail, _remedy(service.name, state.last_error_code))
    return found(Health.OK, "Set up; not tried.")


def _probe(provider: Provider) -> Diagnosis:
    service = provider.service
    metering.end_rest(service.name, actor=OPERATOR)
    try:
        with metering.metered(service):
            provider.search(PROBE)
    except ProviderError as error:
        remedy = _remedy(service.name, error.code)
        return Diagnosis("Search", service.title, Health.FAILED, error.message, remedy)
    return Diagnosis("Search", service.title, Health.OK, "Answered a search.")


def _remedy(name: str, code: str) -> str:
    address = "" if name == "duckduckgo" else f" and VERIFACT_{name.upper()}_URL"
    usual = f"Check the network{address}, or choose other providers with VERIFACT_SEARCH."
    return _REMEDIES.get(code, usual)
