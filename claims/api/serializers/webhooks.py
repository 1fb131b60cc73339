"""Changes, and the endpoints that they are pushed to."""

from rest_framework.serializers import (
    BooleanField,
    DateTimeField,
    IntegerField,
    ListField,
)

from claims.api.models import EVENT_TYPES, Delivery
from claims.api.serializers.base import Input, Items, Output, Text, one_of, strings, words
from claims.api.serializers.checks import FailureOutput
from claims.api.serializers.ratings import RatingOutput
from claims.options import MAX_URL_CHARACTERS

TYPES = list(EVENT_TYPES.values())


class ChangeDataOutput(Output):
    check_id = words("On `check.*`.", required=False)
    external_id = words(required=False, allow_null=True)
    batch_id = words(required=False, allow_null=True)
    error = FailureOutput(required=False, help_text="On `check.failed`.")
    claim_id = words("On `claim.*`.", required=False)
    your_claim_ids = strings("Your claims that the rating covers, if any.", required=False)
    rating = RatingOutput(
        required=False, allow_null=True, help_text="As it then stood. Null after a takedown."
    )


class ChangeOutput(Output):
    """An entry of the change feed, and the body of a webhook."""

    id = words("Also the `webhook-id`.")
    type = one_of(TYPES)
    timestamp = DateTimeField()
    test = BooleanField()
    data = ChangeDataOutput()  # type: ignore[assignment]


class EndpointInput(Input):
    url = Text(MAX_URL_CHARACTERS, required=True)
    events = Items(
        child=one_of(TYPES), min_length=1, max_length=20, default=TYPES, help_text="What to send."
    )


class EndpointChangeInput(Input):
    url = Text(MAX_URL_CHARACTERS)
    events = Items(child=one_of(TYPES), min_length=1, max_length=20, required=False)
    is_active = BooleanField(required=False)


class EndpointOutput(Output):
    id = words(source="public_id")
    url = words()
    events = ListField(child=one_of(TYPES))
    is_active = BooleanField(help_text="An answer of 410 switches it off.")
    created_at = DateTimeField()


class EndpointWithSecretOutput(EndpointOutput):
    secret = words("Verifies signatures. It is not shown again.")


class AttemptOutput(Output):
    created_at = DateTimeField()
    http_status = IntegerField(allow_null=True)
    error = words("Why there was no answer.")


class DeliveryOutput(Output):
    id = words(source="public_id")
    webhook_id = words(source="endpoint.public_id")
    change_id = words(source="event.public_id")
    type = one_of(TYPES)
    status = one_of(Delivery.Status)
    created_at = DateTimeField()
    next_attempt_at = DateTimeField(allow_null=True)
    attempts = AttemptOutput(many=True)
