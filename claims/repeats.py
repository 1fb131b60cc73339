"""Spare a repeated claim the web and the models, when its verdict could not have changed.

The desk's own evidence is always looked up again, and ratings are always compared. Only the web
is taken to stand still, and for no longer than its caches would hold it still anyway.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from claims.case import Case, Haul
from claims.models import Check, Citation, Claim, ReusableVerdict, Verdict
from claims.pipeline import Outcome
from claims.reasoner.weights import load_weights
from claims.stages import Stage
from sources.credibility import RatingBook
from sources.search.chain import Searcher, configured_providers
from verifact import __version__
from verifact.nlp.text import digest
from verifact.serial import to_json

MOST_HOURS = 1.0
_OWN_TO_A_VERDICT = ("id", "public_id", "created_at", "run_id", "claim_id", "timings")


class AlreadyJudgedError(Exception):
    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


@dataclass(frozen=True)
class RepeatFinder:
    """Runs after the finders of the desk's own evidence. Raises AlreadyJudgedError on a repeat."""

    check: Check
    is_recheck: bool = False

    def find(self, case: Case) -> Iterator[Haul]:
        if not _hours():
            return
        key = digest(json.dumps(self._all_that_matters(case), sort_keys=True, default=str))
        fresh = ReusableVerdict.objects.filter(key=key, expires_at__gt=timezone.now())
        earlier = None if self.is_recheck else fresh.select_related("verdict").first()
        if earlier and earlier.ratings == _ratings(earlier.urls):
            raise AlreadyJudgedError(earlier.verdict)
        yield Haul(repeat_key=key)

    def _all_that_matters(self, case: Case) -> list[Any]:
        found, options = case.gathered, self.check.chosen_options
        return [
            __version__,
            self.check.owner_partner_id,
            self.check.submission.documents_only,
            to_json(case.statement),
            to_json(options),
            load_weights(options.method.weights).digest,
            [getattr(settings, name) for name in dir(settings) if _is_of_the_desk(name)],
            Searcher(configured_providers()).is_switched_off,
            [[source.id, source.spans, source.declared_stance] for source in found.sources],
            found.earlier_checks,
            found.warnings,
        ]


def offer_for_reuse(verdict: Verdict, outcome: Outcome) -> None:
    found, now = outcome.gathered, timezone.now()
    if not found.repeat_key or found.is_worth_retrying:
        return
    urls = sorted({source.url for source in found.sources})
    ReusableVerdict.objects.filter(expires_at__lte=now).delete()
    offer = ReusableVerdict(
        key=found.repeat_key,
        verdict=verdict,
        urls=urls,
        ratings=_ratings(urls),
        expires_at=now + timedelta(hours=_hours()),
    )
    # In one statement, since two workers may finish the same claim together.
    ReusableVerdict.objects.bulk_create(
        [offer],
        update_conflicts=True,
        unique_fields=["key"],
        update_fields=["verdict", "urls", "ratings", "expires_at"],
    )


def copy_verdict(earlier: Verdict, *, run: Check, claim: Claim, seconds: float) -> Verdict:
    """Each check has a verdict of its own, since who may see one goes by its check."""
    timings = {**dict.fromkeys(earlier.timings, 0.0), Stage.SEARCHING: seconds}
    verdict = Verdict.objects.create(
        **_columns(earlier, _OWN_TO_A_VERDICT), run=run, claim=claim, timings=timings
    )
    Citation.objects.bulk_create(
        Citation(**_columns(citation, ("id", "verdict_id")), verdict=verdict)
        for citation in earlier.citations.all()
    )
    return verdict


def _columns(row: Verdict | Citation, without: Sequence[str]) -> dict[str, Any]:
    names = (field.attname for field in row._meta.concrete_fields)
    return {name: getattr(row, name) for name in names if name not in without}


def _is_of_the_desk(setting: str) -> bool:
    """Workers of one desk differ in where they keep their files."""
    return setting.startswith("VERIFACT_") and not setting.endswith(("_HOME", "_DATABASE"))


def _ratings(urls: Sequence[str]) -> str:
    book = RatingBook(only_for=urls)
    ratings = (to_json(book.credibility_of(url)) for url in urls)
    return digest(*(json.dumps({**each, "flags": sorted(each["flags"])}) for each in ratings))


def _hours() -> float:
    caches = settings.VERIFACT_SEARCH_CACHE_HOURS, settings.VERIFACT_PAGE_CACHE_HOURS
    return float(min(MOST_HOURS, *caches))
