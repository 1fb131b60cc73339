"""Work out which claims of a text or an article a check will judge."""

from claims.models import Check


def plan_entries(check: Check) -> None:
    raise NotImplementedError
