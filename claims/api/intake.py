"""Start checks for a partner, against the quota of their key."""

from django.db import transaction

from claims.api import sandbox
from claims.api.keys import count_checks
from claims.api.models import ApiKey
from claims.models import Check
from claims.options import CheckOptions
from claims.sent import Sent
from claims.services.submissions import submit


@transaction.atomic
def start_check(*, key: ApiKey, sent: Sent, options: CheckOptions) -> Check:
    count_checks(key)
    check = submit(actor=key.actor, sent=sent, options=options)
    if key.is_test:
        sandbox.settle(check)
    return check
