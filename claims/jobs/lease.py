"""The right to run a check. Every write is conditional on it, so a job can safely run twice."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import audit
from accounts.models import WORKER
from claims.models import Check, Event
from claims.stages import Stage


class LeaseLostError(Exception):
    """The check was cancelled, or handed to another worker."""


@dataclass(frozen=True)
class Lease:
    check_id: int
    token: str

    @classmethod
    def take(cls, check_id: int) -> "Lease | None":
        token, now = secrets.token_hex(16), timezone.now()
        taken = Check.objects.filter(pk=check_id, status=Check.Status.QUEUED).update(
            status=Check.Status.RUNNING,
            lease=token,
            attempts=F("attempts") + 1,
            started_at=now,
            heartbeat_at=now,
        )
        return cls(check_id, token) if taken else None

    def renew(self, **changes: Any) -> None:
        """Inside a transaction, this also locks the row until it ends."""
        held = Check.objects.filter(pk=self.check_id, lease=self.token, status=Check.Status.RUNNING)
        if not held.update(heartbeat_at=timezone.now(), **changes):
            raise LeaseLostError

    def report(self, stage: Stage) -> None:
        self.renew(stage=stage)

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
