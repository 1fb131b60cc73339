"""Recover the checks whose worker, or whose job in Redis, is gone."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now

from accounts import pauses
from claims.jobs.dispatch import announce_queued
from claims.jobs.lease import Lease, LeaseLostError
from claims.models import Check

logger = logging.getLogger(__name__)

_CAUSE = "its worker stopped answering, as when it is killed or runs out of memory"


def sweep() -> None:
    recover_lapsed()
    if not pauses.is_paused(pauses.CHECKING):
        announce_queued()


def recover_lapsed() -> None:
    oldest = Now() - timedelta(seconds=settings.VERIFACT_JOB_LEASE_SECONDS)
    is_silent = Q(heartbeat_at__lt=oldest) | Q(heartbeat_at=None)
    lapsed = Check.objects.filter(is_silent, status=Check.Status.RUNNING)
    for check_id in list(lapsed.values_list("pk", flat=True)):
        with suppress(LeaseLostError), transaction.atomic():
            # Looked at again under a lock: its worker may just have come back.
            if check := lapsed.select_for_update(no_key=True).filter(pk=check_id).first():
                logger.warning("Check %s was interrupted: %s.", check.public_id, _CAUSE)
                Lease(check.pk, check.lease).give_up(_CAUSE)
