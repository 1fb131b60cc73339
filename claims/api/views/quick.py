"""The three addresses that need no key."""

import time

from django.conf import settings
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import pauses, ratelimit
from accounts.models import Actor, Channel
from accounts.requests import client_address
from claims.api import readiness
from claims.api.errors import StillRunningError, error_reply, stored_error
from claims.api.intake import start_check
from claims.api.models import ApiKey, Scope
from claims.api.schema import operation
from claims.api.serializers.quick import HealthOutput, ResultOutput, WarmUpOutput
from claims.api.serializers.submitting import QuickCheckInput, options_of, sent_of
from claims.api.views.base import ApiView, admit_key
from claims.jobs.waiting import place_to_wait, wait_for
from claims.models import Check
from claims.services.results import check_result
from claims.services.submissions import admit_anonymous, submit
from verifact.errors import PausedError

WARM_UPS = ratelimit.Allowance(10, 60)
EXAMPLE = {"claim": "The Eiffel Tower is in Paris."}


class QuickCheckView(ApiView):
    scopes = {"POST": Scope.SUBMIT}

    @operation("check_and_wait", ResultOutput, body=QuickCheckInput, example=EXAMPLE)
    def post(self, request: Request) -> HttpResponse:
        """Check a claim, a text or an article, and wait for the result."""
        key = admit_key(request, Scope.SUBMIT)
        known = QuickCheckInput().fields
        fields = QuickCheckInput.read({n: v for n, v in request.data.items() if n in known})
        sent, options = sent_of(fields), options_of(fields)
        if pauses.is_paused(pauses.CHECKING) and not (key and key.is_test):
            raise PausedError("The desk has paused checking.")
        with place_to_wait():
            if key:
                check = start_check(key=key, sent=sent, options=options)
            else:
                admit_anonymous(address=client_address(request))
                check = submit(actor=Actor(Channel.API), sent=sent, options=options)
            check = wait_for(check, seconds=settings.VERIFACT_API_WAIT_SECONDS)
        if check.is_open:
            return error_reply(_still_running(check, key), id=check.public_id)
        result = check_result(check)
        if unused := [name for name in request.data if name not in known]:
            result["warnings"].append(f"These fields are not known: {unused[:10]!a:.300}.")
        if sent.claim and sent.text:
            result["warnings"].append("The claim was checked, and the text beside it was not.")
        if key and key.is_test:
            result["test"] = True
        if check.status != Check.Status.SUCCEEDED:
            message = check.error_message or "The check was cancelled."
            facts = {name: result[name] for name in ("id", "claim", "warnings")}
            return error_reply(stored_error(check.error_code or check.status, message), **facts)
        return Response(result)


class HealthView(ApiView):
    @operation("get_health", HealthOutput)
    def get(self, request: Request) -> Response:
        """Whether the desk is up, which models are loaded, and how much it holds."""
        return Response(readiness.health())


class WarmUpView(ApiView):
    @operation("warm_up", WarmUpOutput)
    def post(self, request: Request) -> Response:
        """Load the models now, so that the first check does not wait for them."""
        ratelimit.spend(f"warm-up:{client_address(request)}", WARM_UPS)
        started = time.monotonic()
        models = readiness.warm_up()
        seconds = round(time.monotonic() - started, 3)
        return Response({"status": "success", **models, "processing_time": seconds})


def _still_running(check: Check, key: ApiKey | None) -> StillRunningError:
    path = f"/api/v1/checks/{check.public_id}" if key else f"/checks/{check.public_id}/"
    return StillRunningError(f"The check has not ended yet. It goes on: follow it at {path}")
