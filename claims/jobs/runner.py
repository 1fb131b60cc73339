"""Run one check from its row."""

import logging
from collections.abc import Sequence

from django.db import transaction

from accounts import audit
from accounts.models import WORKER
from claims.assembly import finders_for, refiners_for
from claims.case import Finder
from claims.jobs.lease import Lease, LeaseLostError
from claims.methods import build_method
from claims.models import Check, CheckEntry
from claims.pipeline import check_claim
from claims.planning import plan_entries
from claims.services.verdicts import store_verdict
from claims.stages import Stage
from evidence.runtime import get_models
from evidence.types import Statement
from verifact.errors import VeriFactError

logger = logging.getLogger(__name__)


def run_check(check_id: int) -> None:
    """Does nothing unless the check is queued. Claims that already have a verdict keep it."""
    lease = Lease.take(check_id)
    if lease is None:
        return
    try:
        lease.finish(*_attempt(lease))
    except LeaseLostError:
        logger.info("Check %s was taken from this worker.", check_id)


def _attempt(lease: Lease) -> tuple[str, str]:
    """The error code and message, which are empty on success."""
    try:
        check = Check.objects.select_related("submission").get(pk=lease.check_id)
        if not check.entries.exists():
            lease.report(Stage.DETECTING)
            plan_entries(check)
        entries = list(check.entries.select_related("claim"))
        finders = finders_for(check)
        for entry in entries:
            if entry.is_open:
                _judge(check, entry, finders, lease)
    except LeaseLostError:
        raise
    except VeriFactError as error:
        return error.code, error.message
    except Exception as error:
        logger.exception("Check %s failed.", lease.check_id)
        return "internal_error", f"The check failed with {type(error).__name__}; see the log."
    if entries and all(entry.error_code for entry in entries):
        return entries[0].error_code, entries[0].error_message
    return "", ""


def _judge(check: Check, entry: CheckEntry, finders: Sequence[Finder], lease: Lease) -> None:
    claim, method = entry.claim, check.chosen_options.method
    statement = Statement(
        text=claim.text,
        claim_date=claim.claim_date,
        speaker=claim.speaker,
        language=claim.language,
        context_url=check.submission.url,
        context_text=check.submission.context,
    )
    outcome = None
    try:
        outcome = check_claim(
            statement,
            method=build_method(method, get_models()),
            finders=finders,
            refiners=refiners_for(check),
            report=lease.report,
        )
    except VeriFactError as error:
        entry.error_code, entry.error_message = error.code, error.message
    with transaction.atomic():
        lease.renew()
        if outcome:
            entry.verdict = verdict = store_verdict(
                run=check, claim=claim, outcome=outcome, method=method
            )
            audit.record(
                WORKER,
                "verdict.suggested",
                claim,
                label=verdict.label,
                models=verdict.model_versions,
            )
        entry.save()
