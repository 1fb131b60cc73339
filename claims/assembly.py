"""Which stages a check gets."""

from claims.case import Finder
from claims.finders.fact_checks import EarlierChecksFinder, PageReviewFinder
from claims.finders.library import LibraryFinder
from claims.finders.supplied import SuppliedFinder
from claims.finders.web import WebFinder
from claims.methods.reference import reference_queries
from claims.models import Check
from claims.pipeline import Refiner
from claims.queries import write_queries
from evidence.snapshots import as_source


def finders_for(check: Check) -> list[Finder]:
    """In order: what costs nothing comes before what costs searches."""
    submission, options = check.submission, check.chosen_options
    if submission.documents_only:
        documents = submission.documents.defer("original").order_by("id")
        return [SuppliedFinder([as_source(snapshot) for snapshot in documents])]
    # A recheck must not confirm the desk's rating with that same rating.
    is_recheck = submission.checks.filter(pk__lt=check.pk).exists()
    queries = reference_queries if options.method.name == "reference" else write_queries
    return [
        EarlierChecksFinder(check.requester, options, with_own_ratings=not is_recheck),
        LibraryFinder(check.requester),
        WebFinder(options, write_queries=queries, fresh=is_recheck),
        PageReviewFinder(),
    ]


def refiners_for(check: Check) -> list[Refiner]:
    return []
