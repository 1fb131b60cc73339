"""Take a list in. An editor's own rating is never overwritten."""

from dataclasses import asdict, dataclass, field

from django.db import transaction

from accounts import audit
from accounts.models import Actor
from sources.models import ListedRating, Publisher, Tier
from sources.ratings.changes import save_with_history
from sources.ratings.list_files import ListFile, RatedRow
from verifact.errors import ConflictError


@dataclass
class ImportPlan:
    added: list[Publisher] = field(default_factory=list)
    changed: list[Publisher] = field(default_factory=list)
    kept: list[Publisher] = field(default_factory=list)
    """The desk's own ratings that the file disagrees with."""
    unchanged: int = 0


def plan_import(file: ListFile) -> ImportPlan:
    """What would happen to the publishers. Those in the plan are not saved."""
    known, tiers = Publisher.objects.in_bulk(field_name="pattern"), Tier.objects.in_bulk()
    plan = ImportPlan()
    for row in file.rated:
        if row.tier_id not in tiers:
            raise ConflictError("A tier was removed since the file was read. Upload it again.")
        publisher = known.get(row.pattern) or Publisher(origin=Publisher.Origin.IMPORTED)
        if _agrees(publisher, row):
            plan.unchanged += 1
        elif publisher.origin == Publisher.Origin.EDITOR:
            plan.kept.append(publisher)
        else:
            for name, value in asdict(row).items():
                setattr(publisher, name, value)
            publisher.tier, publisher.origin = tiers[row.tier_id], Publisher.Origin.IMPORTED
            (plan.changed if publisher.pk else plan.added).append(publisher)
    return plan


@transaction.atomic
def import_list(*, actor: Actor, file: ListFile) -> ImportPlan:
    """A list of scores replaces the earlier list of the same name."""
    plan = plan_import(file)
    Publisher.objects.bulk_create(plan.added)
    for publisher in plan.changed:
        save_with_history(actor, publisher, f"Imported from {file.name}.")
    if file.scored:
        ListedRating.objects.filter(list_name=file.name).delete()
        ListedRating.objects.bulk_create(
            ListedRating(list_name=file.name, **asdict(row)) for row in file.scored
        )
    counts = {"added": len(plan.added), "changed": len(plan.changed), "scores": len(file.scored)}
    audit.record(actor, "list.imported", reason=file.name, **counts)
    return plan


def _agrees(publisher: Publisher, row: RatedRow) -> bool:
    values = asdict(row)
    same_flags = set(values.pop("flags")) == set(publisher.flags)
    return same_flags and all(getattr(publisher, name) == value for name, value in values.items())
