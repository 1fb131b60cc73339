"""Remove what the desk no longer needs. Nothing that any record refers to is ever removed."""

from datetime import timedelta

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import Exists, ManyToOneRel, OuterRef, QuerySet
from django.utils import timezone

from accounts import audit
from accounts.models import WORKER
from evidence.models import Snapshot
from evidence.types import Origin
from sources.fetching.models import CachedPage

# Small batches keep the write lock short.
ROWS_AT_ONCE = 100


def apply_retention() -> int:
    """Returns the number of snapshots removed."""
    call_command("clearsessions")
    removed = 0
    while settings.VERIFACT_RETAIN_UNCITED_DAYS and (batch := _remove_a_batch()):
        removed += batch
    if removed:
        audit.record(WORKER, "snapshots.expired", count=removed)
    return removed


@transaction.atomic
def _remove_a_batch() -> int:
    keys = list(_expired().values_list("pk", flat=True)[:ROWS_AT_ONCE])
    # The base manager may delete history, which `objects` refuses to.
    return Snapshot._base_manager.filter(pk__in=keys).delete()[0]


def _expired() -> QuerySet[Snapshot]:
    cut_off = timezone.now() - timedelta(days=settings.VERIFACT_RETAIN_UNCITED_DAYS)
    pages = Snapshot.objects.filter(origin=Origin.WEB, created_at__lt=cut_off)
    # An unchanged page keeps its old snapshot, so one fetched just now may be in a check's hands.
    pages = pages.exclude(url__in=CachedPage.objects.values("url"))
    for relation in Snapshot._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            referring = {relation.field.name: OuterRef("pk")}
            pages = pages.exclude(Exists(relation.field.model._base_manager.filter(**referring)))
    return pages
