"""Do a request's work once, however often and however concurrently it is sent."""

import json
import re
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Partner
from claims.api.models import StoredReply
from verifact.errors import ConflictError, InvalidInputError
from verifact.nlp.text import digest

HEADER = "Idempotency-Key"
KEY_PATTERN = "[ -~]{1,255}"
KEPT_FOR = timedelta(days=7)


class KeyReusedError(ConflictError):
    code = "idempotency_key_reused"


def once(request: Request, partner: Partner, work: Callable[[], Response]) -> Response:
    """The key's row and the work commit together.

    A concurrent retry waits on that row's unique index (on SQLite, on the write lock) and then
    finds the answer. If the work fails, the row goes with it, and a retry starts afresh.
    """
    key = request.headers.get(HEADER)
    if key is None:
        return work()
    if not re.fullmatch(KEY_PATTERN, key):
        raise InvalidInputError(f"{HEADER} must be 1 to 255 ASCII characters.", field=HEADER)
    asked = digest(request.path_info, json.dumps(request.data, sort_keys=True))
    with transaction.atomic():
        stored, is_first = StoredReply.objects.get_or_create(
            partner=partner, key=key, defaults={"request_digest": asked}
        )
        if is_first:
            reply = work()
            stored.status, stored.body = (
                reply.status_code,
                JSONRenderer().render(reply.data).decode(),
            )
            stored.headers = {n: v for n, v in reply.items() if n != "Content-Type"}
            stored.save()
            return reply
    if stored.request_digest != asked:
        raise KeyReusedError(f"This {HEADER} was used for a different request.", field=HEADER)
    headers = {**stored.headers, "Idempotent-Replayed": "true"}
    return Response(json.loads(stored.body), status=stored.status, headers=headers)
