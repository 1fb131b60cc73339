"""How often, and how many at once."""

from contextlib import ExitStack

from django.conf import settings as configured

from accounts import ratelimit
from accounts.models import OPERATOR
from claims.api import keys
from claims.api.models import ApiKey
from claims.api.views.quick import WARM_UPS
from claims.jobs.waiting import MAX_WAITING, place_to_wait
from claims.models import Check
from claims.publishing.feedback import admit_reader
from claims.sent import Sent
from claims.services.submissions import admit_anonymous, submit
from tests.limits.registry import accepted, limit

ADDRESS = "198.51.100.7"


@limit("Checks from an address, by the minute", configured.VERIFACT_ANONYMOUS_PER_MINUTE, far=0)
def _(size, db, client):
    for _ in range(size):
        accepted(client.post("/", {"claim": "The bridge opened."}))


@limit("Checks from an address, by the hour", configured.VERIFACT_ANONYMOUS_PER_HOUR)
def _(size, db, settings):
    settings.VERIFACT_ANONYMOUS_PER_MINUTE = size
    admit_anonymous(address=ADDRESS, checks=size)


@limit("Requests with a key, by the minute", ApiKey().requests_per_minute, far=0, slow="at past")
def _(size, db, api):
    for _ in range(size):
        accepted(api.get("/api/v1/webhooks"))


@limit("Checks with a key, by the day", ApiKey().checks_per_day)
def _(size, db, api):
    keys.count_checks(ApiKey.objects.get(), size)


@limit("Warm-ups from an address, by the minute", WARM_UPS.limit)
def _(size, db):
    ratelimit.spend(ADDRESS, WARM_UPS, cost=size)


@limit("Feedback from an address, by the hour", configured.VERIFACT_FEEDBACK_PER_HOUR, far=0)
def _(size, db):
    for _ in range(size):
        admit_reader(address=ADDRESS)


@limit("Tries at a password", configured.AXES_FAILURE_LIMIT, far=0, says="(?i)too many")
def _(size, db, client, checker):
    for _ in range(size - 1):
        client.post("/sign-in/", {"username": checker.username, "password": "wrong"})
    right = {"username": checker.username, "password": "a test password"}
    assert accepted(client.post("/sign-in/", right)).status_code == 302


@limit("Callers waiting on `/api/check`, in each process", MAX_WAITING, far=0, says="busy")
def _(size):
    with ExitStack() as waiting:
        for _ in range(size):
            waiting.enter_context(place_to_wait())


@limit("Interactive checks in the queue", configured.VERIFACT_MAX_QUEUED["INTERACTIVE"], far=0)
def _(size, db):
    fill_queue(size, Check.Priority.INTERACTIVE)


@limit("Batch checks in the queue", configured.VERIFACT_MAX_QUEUED["BATCH"], far=0, slow="at past")
def _(size, db):
    fill_queue(size, Check.Priority.BATCH)


def fill_queue(size, priority):
    sent = Sent(claim="The bridge opened.")
    first = submit(actor=OPERATOR, sent=sent, priority=priority)
    Check.objects.bulk_create(
        Check(submission=first.submission, priority=priority) for _ in range(size - 2)
    )
    submit(actor=OPERATOR, sent=sent, priority=priority)
