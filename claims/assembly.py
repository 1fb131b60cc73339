"""Which stages a check gets."""

from claims.case import Finder
from claims.finders.supplied import SuppliedFinder
from claims.models import Check
from claims.pipeline import Refiner
from evidence.snapshots import as_source


def finders_for(check: Check) -> list[Finder]:
    submission = check.submission
    if submission.documents_only:
        documents = submission.documents.defer("original").order_by("id")
        return [SuppliedFinder([as_source(snapshot) for snapshot in documents])]
    return []


def refiners_for(check: Check) -> list[Refiner]:
    return []
