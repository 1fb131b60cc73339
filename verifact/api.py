"""Check a claim from a Python script. This is the only module that scripts should import."""

import os
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from typing import Any

from verifact.errors import VeriFactError

__all__ = ["VeriFactError", "check"]


def check(
    claim: str = "",
    *,
    text: str = "",
    url: str = "",
    evidence: Iterable[str | Mapping[str, Any]] | None = None,
    claim_date: date | str | None = None,
    speaker: str = "",
) -> dict[str, Any]:
    """The result for a claim, a text or a URL, stored in the desk's data folder like any other.

    With `evidence` (texts, or mappings of text, url, title and published) the claim is judged on
    that alone. Bad input raises VeriFactError; a check that fails has the status "error".
    """
    _start()
    from accounts.models import OPERATOR
    from claims.rows import documents_in
    from claims.sent import Sent
    from claims.services.results import check_result
    from claims.services.submissions import submit
    from claims.terminal.running import run_in_foreground
    from verifact.files.dates import parse_date

    sent = Sent(
        claim=claim,
        text=text,
        url=url,
        claim_date=parse_date(claim_date),
        speaker=speaker,
        documents=None if evidence is None else documents_in(evidence),
    )
    return check_result(run_in_foreground(submit(actor=OPERATOR, sent=sent)))


@cache
def _start() -> None:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "verifact.settings")
    django.setup()
    from accounts.commands import prepare_embedded_database

    prepare_embedded_database()
