"""The right to run a check. Every write is conditional on it, so a job can safely run twice."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now
from django.utils import timezone

from accounts import audit
from accounts.models import WORKER
from claims.models import Check, Event
from claims.stages import Stage

_QUEUED_AGAIN = {"status": Check.Status.QUEUED, "stage": Stage.WAITING, "lease": ""}


class LeaseLostError(Exception):
    """The check was cancelled, or handed to another worker."""


@dataclass(frozen=True)
class Lease:
    check_id: int
    token: str

    @classmethod
    def take(cls, check_id: int) -> "Lease | None":
        token = secrets.token_hex(16)
        taken = Check.objects.filter(pk=check_id, status=Check.Status.QUEUED).update(
            status=Check.Status.RUNNING,
            lease=token,
            attempts=F("attempts") + 1,
            started_at=timezone.now(),
            # The database's clock, which all machines share.
            heartbeat_at=Now(),
        )
        return cls(check_id, token) if taken else None

    def renew(self, **changes: Any) -> None:
        """Inside a transaction, this also locks the row until it ends."""
        held = Check.objects.filter(pk=self.check_id, lease=self.token, status=Check.Status.RUNNING)
        if not held.update(heartbeat_at=Now(), **changes):
            raise LeaseLostError

    def report(self, stage: Stage) -> None:
        self.renew(stage=stage)

    def hand_back(self) -> None:
        """Queue the check again through no fault of its own, so the attempt is not counted."""
        self.renew(**_QUEUED_AGAIN, attempts=F("attempts") - 1)

    @transaction.atomic
    def give_up(self, cause: str) -> None:
        """Queue the check again, or fail it if it has had all its attempts."""
        attempts = Check.objects.values_list("attempts", flat=True).get(pk=self.check_id)
        if attempts < settings.VERIFACT_JOB_ATTEMPTS:
            self.renew(**_QUEUED_AGAIN)
        else:
            message = f"The check was started {attempts} times and never finished. Last, {cause}."
            self.finish("crashed", message)

    @transaction.atomic
    def finish(self, error_code: str = "", error_message: str = "") -> None:
        self.renew(
            status=Check.Status.FAILED if error_code else Check.Status.SUCCEEDED,
            stage=Stage.DONE,
            finished_at=timezone.now(),
            error_code=error_code,
            error_message=error_message,
        )
        kind = Event.Kind.FAILED if error_code else Event.Kind.COMPLETED
        Event.objects.create(kind=kind, run_id=self.check_id)
        audit.record(WORKER, f"check.{kind}", Check(pk=self.check_id), reason=error_message)
