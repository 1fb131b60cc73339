"""Pages that stay put while rows are added."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework.serializers import BooleanField

from claims.api.serializers.base import Output, words
from verifact.errors import InvalidInputError


def page_of(
    rows: QuerySet[Any],
    asked: Mapping[str, Any],
    shape: type[Output],
    present: Callable[[Any], Any] = lambda row: row,
    *,
    where: Q | None = None,
    oldest_first: bool = False,
) -> dict[str, Any]:
    """A cursor is a row's id. It is sought in all of `rows`, since it may have left the filter."""
    cursor, limit = asked.get("cursor") or None, asked["limit"]
    chosen = rows.filter(where or Q()).order_by("pk" if oldest_first else "-pk")
    if cursor:
        place = rows.filter(public_id=cursor).values_list("pk", flat=True).first()
        if place is None:
            raise InvalidInputError("The cursor is not one of this list's.", field="cursor")
        chosen = chosen.filter(pk__gt=place) if oldest_first else chosen.filter(pk__lt=place)
    found = list(chosen[: limit + 1])
    shown = found[:limit]
    return {
        "results": shape([present(row) for row in shown], many=True).data,
        "has_more": len(found) > limit,
        "next_cursor": shown[-1].public_id if shown else cursor,
    }


@cache
def page_shape(shape: type[Output]) -> type[Output]:
    """Describes what `page_of` returns."""
    fields = {
        "results": shape(many=True),
        "has_more": BooleanField(),
        "next_cursor": words("Send it as `cursor` to go on from here.", allow_null=True),
    }
    return type(shape.__name__.replace("Output", "PageOutput"), (Output,), fields)
