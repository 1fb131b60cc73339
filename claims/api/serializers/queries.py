"""What lists can be filtered by, and look-ups."""

from rest_framework.serializers import (
    BooleanField,
    DateField,
    DateTimeField,
    FloatField,
    IntegerField,
)

from claims.api.models import Delivery
from claims.api.serializers.base import Input, Output, Text, one_of, strings, words
from claims.api.serializers.verdicts import MatchOutput
from claims.api.serializers.webhooks import TYPES
from claims.matching.search import MAX_MATCHES
from claims.models import Check, EditorialStatus, Submission
from claims.options import MAX_ID_CHARACTERS, MAX_URL_CHARACTERS
from claims.types import Label
from evidence.factchecks.claimreview import MAX_FIELD_CHARACTERS

MAX_PAGE = 100


class PageInput(Input):
    cursor = Text(64, help_text="The `next_cursor` of the page before.")
    limit = IntegerField(min_value=1, max_value=MAX_PAGE, default=25)


class SearchInput(PageInput):
    q = Text(200, help_text="Words that must all appear, in any letter case.")


class CheckFilterInput(SearchInput):
    status = one_of(Check.Status, required=False)
    kind = one_of(Submission.Kind, required=False)
    label = one_of(Label, "One of its claims has a verdict with this label.", required=False)
    batch_id = Text(64)
    external_id = Text(MAX_ID_CHARACTERS)
    created_after = DateTimeField(required=False)
    created_before = DateTimeField(required=False)


class ClaimFilterInput(SearchInput):
    editorial_status = one_of(EditorialStatus, required=False)
    is_yours = BooleanField(required=False)


class ChangeFilterInput(PageInput):
    type = one_of(TYPES, required=False)


class DeliveryFilterInput(PageInput):
    status = one_of(Delivery.Status, required=False)


class MatchInput(Input):
    text = Text(MAX_FIELD_CHARACTERS, required=True)
    claim_date = DateField(required=False)
    limit = IntegerField(min_value=1, max_value=MAX_MATCHES, default=5)


class MatchesOutput(Output):
    results = MatchOutput(many=True, help_text="The nearest first, however far off they are.")
    test = BooleanField()


class SourceInput(Input):
    url = Text(MAX_URL_CHARACTERS, required=True, help_text="An address or a domain.")


class SourceOutput(Output):
    domain = words()
    publisher = words()
    is_rated = BooleanField(help_text="Unknown means unrated, and not unreliable.")
    tier = words()
    credibility = FloatField(help_text="The tier's weight.")
    owner_group = words("Publishers of one group count as one voice.")
    flags = strings()
