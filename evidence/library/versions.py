"""Decide which older documents a new one replaces.

Many rows may share an address or a title, so those alone prove nothing. A document is replaced
only if the run that brought the new one did not bring it too.
"""

from collections.abc import Iterable
from difflib import SequenceMatcher

from django.db import transaction

from evidence.index import service as index
from evidence.library.models import COLLECTIONS, LibraryDocument, Status
from evidence.library.shelving import locate, unshelve

SAME_WORDING = 0.7
_COMPARED_CHARACTERS = 4_000
_BATCH = 500


def retire_old_versions(*, run: str, source_keys: Iterable[str]) -> int:
    """Call it once the run has read everything. Returns how many documents were replaced."""
    earlier = LibraryDocument.objects.current().exclude(last_run=run).with_details()
    replaced = 0
    for source_key in source_keys:
        new = LibraryDocument.objects.current().filter(source_key=source_key, last_run=run)
        waiting = new.filter(is_compared=False).order_by("pk")
        after = 0
        while batch := list(waiting.filter(pk__gt=after)[:_BATCH]):
            after = batch[-1].pk
            with transaction.atomic():
                for old in earlier.filter(version_key__in={each.version_key for each in batch}):
                    unshelve(old, Status.REPLACED)
                    replaced += 1
            neighbours = earlier.filter(page_key__in={each.page_key for each in batch})
            shared = set(neighbours.values_list("page_key", flat=True).distinct())
            for document in batch:
                if document.page_key in shared and (former := _reworded(document, run)):
                    unshelve(former, Status.REPLACED)
                    replaced += 1
            new.filter(pk__in=[each.pk for each in batch]).update(is_compared=True)
    return replaced


def _reworded(document: LibraryDocument, run: str) -> LibraryDocument | None:
    """An earlier document of the same page, from any file, that says nearly the same."""
    snapshot = document.snapshot
    text = snapshot.text[:_COMPARED_CHARACTERS]
    hits = index.search(
        list(COLLECTIONS.values()), text[:500], language=snapshot.language, by_meaning=False
    )
    alike = LibraryDocument.objects.current().filter(
        pk__in=[locate(hit.key)[0] for hit in hits], page_key=document.page_key
    )
    likeness = {
        old: SequenceMatcher(
            None, text.split(), old.snapshot.text[:_COMPARED_CHARACTERS].split(), autojunk=False
        ).ratio()
        for old in alike.exclude(last_run=run).select_related("snapshot")
    }
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= SAME_WORDING else None
