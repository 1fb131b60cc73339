"""What editors decided."""

from rest_framework.serializers import DictField

from claims.api.serializers.base import Output, one_of
from claims.models import EditorialStatus


class StandingOutput(Output):
    editorial_status = one_of(EditorialStatus, "How far the desk's people have got with it.")
    rating = DictField(allow_null=True)
