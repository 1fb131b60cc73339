from django.shortcuts import get_object_or_404
from django.urls import reverse
from rest_framework.request import Request
from rest_framework.response import Response

from claims.api import intake, presenting, reading
from claims.api.idempotency import once
from claims.api.models import Scope
from claims.api.paging import page_of, page_shape
from claims.api.schema import operation
from claims.api.serializers.checks import BatchOutput, BriefCheckOutput, CheckOutput
from claims.api.serializers.queries import CheckFilterInput
from claims.api.serializers.submitting import BatchInput, CheckInput, answer_of, options_of
from claims.api.views.base import PartnerView
from claims.jobs.cancelling import cancel_check
from claims.models import Check
from verifact.errors import ConflictError

CHECK_EXAMPLE = {"claim": "The Eiffel Tower is in Paris.", "external_id": "story-17"}
BATCH_EXAMPLE = {"items": [CHECK_EXAMPLE, {"claim": "The Moon is larger than the Earth."}]}


class CheckingView(PartnerView):
    topic = "Checks"
    scopes = {"GET": Scope.READ, "POST": Scope.SUBMIT}

    def check_reply(self, check_id: str) -> Response:
        check = get_object_or_404(reading.checks_of(self.key.owner), public_id=check_id)
        return _polled(Response(CheckOutput(presenting.whole_check(check)).data))

    def batch_reply(self, batch_id: str) -> Response:
        return _polled(Response(BatchOutput(presenting.batch(self.key.owner, batch_id)).data))


class ChecksView(CheckingView):
    @operation(
        "create_check",
        CheckOutput,
        status=202,
        body=CheckInput,
        example=CHECK_EXAMPLE,
        is_idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Queue a check of a claim, a text, an article or an AI answer."""
        fields = CheckInput.read(request.data)

        def start() -> Response:
            check = intake.start_check(
                key=self.key, sent=fields["sent"], options=options_of(fields)
            )
            return _accepted(self.check_reply(check.public_id), "api:check")

        return once(request, self.key.owner, start)

    @operation("list_checks", page_shape(BriefCheckOutput), query=CheckFilterInput)
    def get(self, request: Request) -> Response:
        """Your checks, the newest first."""
        asked = CheckFilterInput.read(request.query_params.dict())
        checks, where = reading.checks_of(self.key.owner), reading.check_filter(asked)
        return Response(
            page_of(checks, asked, BriefCheckOutput, presenting.brief_check, where=where)
        )


class CheckView(CheckingView):
    @operation("get_check", CheckOutput)
    def get(self, request: Request, id: str) -> Response:
        """A check's progress, and each verdict so far with its evidence."""
        return self.check_reply(id)


class CancelCheckView(CheckingView):
    @operation("cancel_check", CheckOutput)
    def post(self, request: Request, id: str) -> Response:
        """Stop a check. Verdicts already reached stay. If it has succeeded or failed: 409."""
        check = get_object_or_404(reading.checks_of(self.key.owner), public_id=id)
        cancel_check(check, self.key.actor)
        if check.status != Check.Status.CANCELLED:
            raise ConflictError(f"The check has already {check.status}.")
        return self.check_reply(id)


class BatchesView(CheckingView):
    @operation(
        "create_batch",
        BatchOutput,
        status=202,
        body=BatchInput,
        example=BATCH_EXAMPLE,
        is_idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Queue many checks, or score and compare AI answers. One bad item refuses them all."""
        fields = BatchInput.read(request.data)
        options = options_of(fields)

        def start() -> Response:
            if "items" in fields:
                items = [item["sent"] for item in fields["items"]]
                batch_id = intake.start_batch(key=self.key, items=items, options=options)
            else:
                answers = [answer_of(answer) for answer in fields["answers"]]
                batch_id = intake.start_answers(
                    key=self.key, answers=answers, options=options, compare=fields["compare"]
                )
            return _accepted(self.batch_reply(batch_id), "api:batch")

        return once(request, self.key.owner, start)


class BatchView(CheckingView):
    @operation("get_batch", BatchOutput)
    def get(self, request: Request, id: str) -> Response:
        """A batch's progress. For its verdicts, list the checks by `batch_id`."""
        return self.batch_reply(id)


class CancelBatchView(CheckingView):
    @operation("cancel_batch", BatchOutput)
    def post(self, request: Request, id: str) -> Response:
        """Stop each check of a batch that has not ended."""
        intake.cancel_batch(key=self.key, batch_id=id)
        return self.batch_reply(id)


def _polled(reply: Response) -> Response:
    if seconds := reply.data["poll_after"]:
        reply["Retry-After"] = seconds
    return reply


def _accepted(reply: Response, address_name: str) -> Response:
    reply.status_code = 202
    reply["Location"] = reverse(address_name, args=[reply.data["id"]])
    return reply
