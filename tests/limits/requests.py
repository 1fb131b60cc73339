"""What a caller sends to be checked, by any route, and the API's own limits."""

import socket
from contextlib import suppress

from django.conf import settings

from accounts.models import OPERATOR
from claims import options
from claims.answers import services as answers
from claims.api import parsing
from claims.api.serializers import queries, submitting
from claims.api.webhooks import endpoints
from claims.matching import search
from claims.options import CheckOptions
from claims.sent import Sent
from evidence.factchecks.claimreview import MAX_FIELD_CHARACTERS
from sources.types import Document
from tests.limits.registry import accepted, limit, words
from tests.support.installation import Installation, wait_until
from tests.support.servers import HOST, free_port
from verifact.errors import VeriFactError
from verifact.management.commands.serve import MAX_REQUEST_BYTES

CLAIM = "The bridge opened."


def post(api, path, body):
    return accepted(api.post(f"/api/v1/{path}", body, "application/json"))


@limit("A claim", options.MAX_CLAIM_CHARACTERS, "characters")
def _(size):
    Sent(claim=words(size)).cleaned()


@limit("A text or an AI answer", options.MAX_TEXT_CHARACTERS, "characters")
def _(size):
    Sent.from_box(words(size)).cleaned()


@limit("A URL", options.MAX_URL_CHARACTERS, "characters")
def _(size):
    Sent(url="https://example.org/".ljust(size, "a")).cleaned()


@limit("A speaker", options.MAX_SPEAKER_CHARACTERS, "characters")
def _(size):
    Sent(claim=CLAIM, speaker=words(size)).cleaned()


@limit("Your own id for a check", options.MAX_ID_CHARACTERS, "characters")
def _(size):
    Sent(claim=CLAIM, external_id=words(size)).cleaned()


@limit("Evidence sent with a claim", options.MAX_DOCUMENTS, "documents")
def _(size):
    Sent(claim=CLAIM, documents=(Document(CLAIM),) * size).cleaned()


@limit("Each such document", options.MAX_DOCUMENT_CHARACTERS, "characters")
def _(size):
    Sent(claim=CLAIM, documents=(Document("a" * size),)).cleaned()


@limit("Claims checked in one text", options.MAX_CLAIMS)
def _(size):
    CheckOptions(max_claims=size)


@limit("Search results taken for a query", options.MAX_RESULTS)
def _(size):
    CheckOptions(max_results=size)


@limit("Allowed or blocked domains", options.MAX_DOMAINS)
def _(size):
    CheckOptions(block_domains=tuple(f"site{number}.example" for number in range(size)))


@limit("Answers sent together", answers.MAX_ANSWERS)
def _(size):
    answers.validate_answers([answers.Answer(CLAIM)] * size, compare=False)


@limit("Answers in a comparison", answers.MAX_COMPARED)
def _(size):
    answers.validate_answers([answers.Answer(CLAIM, str(n)) for n in range(size)], compare=True)


@limit("An answer's name", answers.MAX_NAME_CHARACTERS, "characters")
def _(size):
    answers.validate_answers([answers.Answer(CLAIM, words(size))], compare=False)


@limit("A text to match", MAX_FIELD_CHARACTERS, "characters", slow="at", needs_models=True)
def _(size, db):
    search.find_matches(actor=OPERATOR, text=words(size))


@limit("Matches for a text", search.MAX_MATCHES, slow="at", needs_models=True)
def _(size, db):
    search.find_matches(actor=OPERATOR, text=CLAIM, limit=size)


@limit("An API request's body", settings.DATA_UPLOAD_MAX_MEMORY_SIZE, "MB", far=10, slow="far")
def _(size, db, api):
    post(api, "checks", f'{{"claim": "{CLAIM}"}}'.ljust(size))


@limit("Nesting in an API request", parsing.MAX_DEPTH, "levels", far=100_000)
def _(size, db, api):
    reply = api.post("/api/v1/checks", '{"a":' * size + "1" + "}" * size, "application/json")
    # No field nests that deep, so a body at the limit is parsed and then found wanting.
    if reply.json()["error"]["field"] != "a":
        accepted(reply)


@limit("A batch over the API", submitting.MAX_BATCH_ITEMS, "items", slow="at")
def _(size, db, api):
    post(api, "batches", {"items": [{"claim": f"Bridge {n} opened."} for n in range(size)]})


@limit("A document's title over the API", submitting.MAX_TITLE_CHARACTERS, "characters")
def _(size, db, api):
    post(api, "checks", {"claim": CLAIM, "evidence": [{"text": CLAIM, "title": words(size)}]})


@limit("A page of an API list", queries.MAX_PAGE, "items")
def _(size, db, api):
    accepted(api.get("/api/v1/checks", {"limit": size}))


@limit("A partner's webhook endpoints", endpoints.MAX_ENDPOINTS, far=0)
def _(size, db, api, settings):
    settings.VERIFACT_FETCH_ALLOW = [HOST]
    for number in range(size):
        post(api, "webhooks", {"url": f"http://{HOST}/{number}"})


@limit("Any request to `verifact serve`", MAX_REQUEST_BYTES, "MB", slow="at past far", says="413")
def _(size, tmp_path):
    def connect():
        with suppress(ConnectionError):
            return socket.create_connection((HOST, port))

    port = free_port()
    with Installation(tmp_path) as desk:
        desk.start("serve", "--port", port)
        with wait_until(connect, "the server") as line:
            head = f"POST / HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {size}\r\n\r\n"
            line.sendall(head.encode())
            if size <= MAX_REQUEST_BYTES:
                line.sendall(bytes(size))
            status = line.makefile().readline()
    if "413" in status:
        raise VeriFactError(status)
