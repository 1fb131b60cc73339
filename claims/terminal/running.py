from accounts.models import OPERATOR
from claims.jobs.cancelling import cancel_check
from claims.jobs.waiting import run_now
from claims.models import Check


def run_in_foreground(check: Check) -> Check:
    try:
        return run_now(check)
    except KeyboardInterrupt:
        # Otherwise a worker would pick up what the user meant to stop.
        cancel_check(check, OPERATOR)
        raise
