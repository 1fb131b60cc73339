"""Run one check from its row."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection, transaction

from accounts import audit, pauses
from accounts.models import WORKER
from claims.assembly import finders_for, refiners_for
from claims.case import Finder
from claims.editorial.working import follow_verdict
from claims.jobs.heartbeat import Heartbeat
from claims.jobs.lease import Lease, LeaseLostError
from claims.jobs.turns import next_check_id
from claims.methods import build_method
from claims.models import Check, CheckEntry
from claims.pipeline import check_claim
from claims.planning import plan_entries
from claims.repeats import AlreadyJudgedError, copy_verdict, offer_for_reuse
from claims.services.verdicts import store_verdict
from claims.stages import Stage
from evidence.runtime import get_models
from evidence.types import Statement
from verifact.errors import DiskFullError, VeriFactError, explained
from verifact.logs import logging_job

logger = logging.getLogger(__name__)

_OUTAGES = (OperationalError, InterfaceError)

leases_in_hand: set[Lease] = set()


def run_next(*, on_stuck: Callable[[], None] | None = None) -> bool:
    """Run the check whose turn it is, and say whether there was one. Never raises."""
    try:
        while not pauses.is_paused(pauses.CHECKING) and (check_id := next_check_id()):
            if run_check(check_id, on_stuck=on_stuck):
                return True
    except DatabaseError as error:
        logger.warning("Checks wait for the database: %s", error)
        connection.close()
    except Exception:
        logger.exception("The worker could not run the next check.")
    return False


def run_check(check_id: int, *, on_stuck: Callable[[], None] | None = None) -> bool:
    """Does nothing unless the check is queued. Claims that already have a verdict keep it."""
    lease = Lease.take(check_id)
    if lease is None:
        return False
    heartbeat = Heartbeat(lease, on_stuck)
    heartbeat.start()
    leases_in_hand.add(lease)
    try:
        check = Check.objects.select_related("submission").get(pk=check_id)
        with logging_job(check.public_id):
            logger.info("Check started, attempt %s.", check.attempts)
            error_code, error_message = _attempt(check, lease, heartbeat)
            lease.finish(error_code, error_message)
            logger.info("Check ended: %s.", error_code or "succeeded")
    except LeaseLostError:
        logger.info("Check %s was taken from this worker.", check_id)
    except _OUTAGES as error:
        logger.warning("Check %s was interrupted by the database: %s", check_id, error)
        connection.close()
        # If the database is still away, the sweeper does this later.
        with suppress(LeaseLostError, DatabaseError):
            lease.give_up("the database failed to answer")
    finally:
        heartbeat.end()
        leases_in_hand.discard(lease)
    return True


def _attempt(check: Check, lease: Lease, heartbeat: Heartbeat) -> tuple[str, str]:
    """The error code and message, which are empty on success."""
    try:
        if not check.entries.exists():
            lease.report(Stage.DETECTING)
            plan_entries(check)
        entries = list(check.entries.select_related("claim"))
        finders = finders_for(check)
        for entry in entries:
            if entry.is_open:
                heartbeat.extend_deadline()
                _judge(check, entry, finders, lease)
    except Exception as error:
        known = explained(error)
        if isinstance(error, (LeaseLostError, *_OUTAGES)) and not isinstance(known, DiskFullError):
            raise
        if known:
            return known.code, known.message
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
        context_url=check.submission.address,
        context_text=check.submission.context,
    )
    outcome = earlier = None
    started = time.monotonic()
    try:
        outcome = check_claim(
            statement,
            method=build_method(method, get_models()),
            finders=finders,
            refiners=refiners_for(check),
            report=lease.report,
        )
    except AlreadyJudgedError as repeat:
        earlier = repeat.verdict
    except VeriFactError as error:
        entry.error_code, entry.error_message = error.code, error.message
    with transaction.atomic():
        lease.renew()
        if outcome:
            entry.verdict = store_verdict(run=check, claim=claim, outcome=outcome, method=method)
            offer_for_reuse(entry.verdict, outcome)
        elif earlier:
            seconds = time.monotonic() - started
            entry.verdict = copy_verdict(earlier, run=check, claim=claim, seconds=seconds)
        if verdict := entry.verdict:
            follow_verdict(verdict)
            audit.record(
                WORKER,
                "verdict.suggested",
                claim,
                verdict=verdict.public_id,
                models=verdict.model_versions,
            )
        entry.save()
