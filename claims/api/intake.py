"""Start and stop checks for a partner, against the quota of their key."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models.base import new_public_id
from claims.answers.services import Answer, checks_of, submit_answers
from claims.api import sandbox
from claims.api.keys import count_checks
from claims.api.models import ApiKey
from claims.jobs.cancelling import cancel_check
from claims.models import Check
from claims.options import CheckOptions
from claims.sent import Sent
from claims.services.submissions import submit


@transaction.atomic
def start_check(*, key: ApiKey, sent: Sent, options: CheckOptions) -> Check:
    count_checks(key)
    check = submit(actor=key.actor, sent=sent, options=options)
    _settle_if_test(key, [check])
    return check


@transaction.atomic
def start_batch(*, key: ApiKey, items: Sequence[Sent], options: CheckOptions) -> str:
    """The batch's id. Either every item is queued or none is."""
    count_checks(key, len(items))
    batch, priority = new_public_id(), Check.Priority.BATCH
    checks = [
        submit(actor=key.actor, sent=sent, options=options, priority=priority, batch=batch)
        for sent in items
    ]
    _settle_if_test(key, checks)
    return batch


@transaction.atomic
def start_answers(
    *, key: ApiKey, answers: Sequence[Answer], options: CheckOptions, compare: bool
) -> str:
    count_checks(key, len(answers))
    answer_set = submit_answers(actor=key.actor, answers=answers, options=options, compare=compare)
    _settle_if_test(key, checks_of(answer_set))
    return answer_set.public_id


@transaction.atomic
def cancel_batch(*, key: ApiKey, batch_id: str) -> None:
    unfinished = Check.objects.filter(
        owner_partner=key.owner, batch=batch_id, status__in=Check.OPEN
    )
    for check in unfinished.order_by("id"):
        cancel_check(check, key.actor)


def _settle_if_test(key: ApiKey, checks: Sequence[Check]) -> None:
    if key.is_test:
        for check in checks:
            sandbox.settle(check)
