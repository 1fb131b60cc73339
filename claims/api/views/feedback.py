from django.shortcuts import get_object_or_404
from django.urls import reverse
from rest_framework.request import Request
from rest_framework.response import Response

from claims.api import reading, sandbox
from claims.api.errors import NotFoundError
from claims.api.idempotency import once
from claims.api.models import Scope
from claims.api.paging import page_of, page_shape
from claims.api.schema import operation
from claims.api.serializers.queries import PageInput
from claims.api.serializers.ratings import FeedbackInput, FeedbackOutput
from claims.api.views.base import PartnerView
from claims.publishing.feedback import submit_feedback

EXAMPLE = {"claim_id": "ID", "kind": "appeal", "comment": "The figure was revised in May."}


class ReplyingView(PartnerView):
    topic = "Feedback"
    scopes = {"GET": Scope.FEEDBACK, "POST": Scope.FEEDBACK}


class FeedbackListView(ReplyingView):
    @operation(
        "create_feedback",
        FeedbackOutput,
        status=201,
        body=FeedbackInput,
        example=EXAMPLE,
        is_idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Agree, disagree or appeal. It goes to the desk, and changes no rating by itself."""
        fields = FeedbackInput.read(request.data)
        claim = reading.claims_for(self.key.owner).filter(public_id=fields.pop("claim_id")).first()
        if claim is None:
            raise NotFoundError("There is no such claim, or it is not yours.", field="claim_id")

        def send() -> Response:
            take = sandbox.take_feedback if self.key.is_test else submit_feedback
            feedback = take(actor=self.key.actor, claim=claim, **fields)
            location = {"Location": reverse("api:feedback", args=[feedback.public_id])}
            return Response(FeedbackOutput(feedback).data, status=201, headers=location)

        return once(request, self.key.owner, send)

    @operation("list_feedback", page_shape(FeedbackOutput), query=PageInput)
    def get(self, request: Request) -> Response:
        """Your feedback, the newest first."""
        asked = PageInput.read(request.query_params.dict())
        return Response(page_of(reading.feedback_of(self.key.owner), asked, FeedbackOutput))


class FeedbackView(ReplyingView):
    @operation("get_feedback", FeedbackOutput)
    def get(self, request: Request, id: str) -> Response:
        """Feedback, with the desk's answer once there is one."""
        feedback = get_object_or_404(reading.feedback_of(self.key.owner), public_id=id)
        return Response(FeedbackOutput(feedback).data)
