from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.urls import reverse
from rest_framework.request import Request
from rest_framework.response import Response

from claims.api.idempotency import once
from claims.api.models import Delivery, Endpoint, Scope
from claims.api.paging import page_of, page_shape
from claims.api.schema import operation
from claims.api.serializers.queries import DeliveryFilterInput, PageInput
from claims.api.serializers.webhooks import (
    DeliveryOutput,
    EndpointChangeInput,
    EndpointInput,
    EndpointOutput,
    EndpointWithSecretOutput,
)
from claims.api.views.base import PartnerView
from claims.api.webhooks import endpoints


class HookView(PartnerView):
    topic = "Webhooks"
    scopes = dict.fromkeys(("GET", "POST", "PATCH", "DELETE"), Scope.WEBHOOKS)

    def endpoint(self, public_id: str) -> Endpoint:
        return get_object_or_404(self.key.owner.endpoints, public_id=public_id)


class WebhooksView(HookView):
    @operation(
        "create_webhook",
        EndpointWithSecretOutput,
        status=201,
        body=EndpointInput,
        example={"url": "https://news.example/hooks/verifact"},
        is_idempotent=True,
    )
    def post(self, request: Request) -> Response:
        """Have each change from now on sent to an address of yours."""
        fields = EndpointInput.read(request.data)

        def add() -> Response:
            made = endpoints.add_endpoint(actor=self.key.actor, partner=self.key.owner, **fields)
            location = {"Location": reverse("api:webhook", args=[made.public_id])}
            return Response(EndpointWithSecretOutput(made).data, status=201, headers=location)

        return once(request, self.key.owner, add)

    @operation("list_webhooks", page_shape(EndpointOutput), query=PageInput)
    def get(self, request: Request) -> Response:
        """Your endpoints, the newest first."""
        asked = PageInput.read(request.query_params.dict())
        return Response(page_of(self.key.owner.endpoints.all(), asked, EndpointOutput))


class WebhookView(HookView):
    @operation("get_webhook", EndpointOutput)
    def get(self, request: Request, id: str) -> Response:
        """One endpoint."""
        return Response(EndpointOutput(self.endpoint(id)).data)

    @operation(
        "change_webhook", EndpointOutput, body=EndpointChangeInput, example={"is_active": True}
    )
    def patch(self, request: Request, id: str) -> Response:
        """Change the fields that you send."""
        endpoint, fields = self.endpoint(id), EndpointChangeInput.read(request.data)
        endpoints.change_endpoint(actor=self.key.actor, endpoint=endpoint, **fields)
        return Response(EndpointOutput(endpoint).data)

    @operation("delete_webhook", None, status=204)
    def delete(self, request: Request, id: str) -> Response:
        """Delete an endpoint and its delivery log."""
        endpoints.remove_endpoint(actor=self.key.actor, endpoint=self.endpoint(id))
        return Response(status=204)


class RotateSecretView(HookView):
    @operation("rotate_webhook_secret", EndpointWithSecretOutput)
    def post(self, request: Request, id: str) -> Response:
        """Get a new secret. For 24 hours, messages are signed with the last one too."""
        endpoint = self.endpoint(id)
        endpoints.rotate_secret(actor=self.key.actor, endpoint=endpoint)
        return Response(EndpointWithSecretOutput(endpoint).data)


class DeliveriesView(HookView):
    @operation("list_deliveries", page_shape(DeliveryOutput), query=DeliveryFilterInput)
    def get(self, request: Request, id: str) -> Response:
        """An endpoint's deliveries of the last 30 days with each attempt, the newest first."""
        asked = DeliveryFilterInput.read(request.query_params.dict())
        log = self.endpoint(id).deliveries.select_related("event").prefetch_related("attempts")
        where = Q(status=asked["status"]) if "status" in asked else None
        return Response(page_of(log, asked, DeliveryOutput, where=where))


class ReplayView(HookView):
    @operation("replay_delivery", DeliveryOutput, status=202)
    def post(self, request: Request, id: str) -> Response:
        """Send a delivery again, under the same `webhook-id`."""
        delivery = get_object_or_404(Delivery, endpoint__partner=self.key.owner, public_id=id)
        endpoints.replay(actor=self.key.actor, delivery=delivery)
        return Response(DeliveryOutput(delivery).data, status=202)
