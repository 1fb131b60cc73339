"""Stop a check that is waiting or running."""

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import Actor
from claims.models import Check
from claims.stages import Stage
from verifact.errors import NotAllowedError


@transaction.atomic
def cancel_check(check: Check, actor: Actor) -> bool:
    """False if it had already ended. Its worker stops at the next stage, and stores no more."""
    own = Check.objects.reachable_by_link(actor).filter(pk=check.pk)
    if not own.exists():
        raise NotAllowedError("That check is someone else's.")
    cancelled = own.filter(status__in=Check.OPEN).update(
        status=Check.Status.CANCELLED, stage=Stage.DONE, finished_at=timezone.now()
    )
    if cancelled:
        audit.record(actor, "check.cancelled", check)
    check.refresh_from_db()
    return bool(cancelled)
