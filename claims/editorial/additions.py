"""Evidence that checkers bring. These wait for a worker: call them outside a transaction."""

import io
import re
from dataclasses import replace
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts import audit
from accounts.models import Actor
from claims.case import Haul
from claims.editorial import tickets
from claims.editorial.measuring import measure
from claims.editorial.models import UNSEARCHED, Exhibit, Ticket
from claims.editorial.readings import statement_for
from claims.editorial.working import next_number, recompute
from claims.methods import build_method
from claims.models import Check, Claim
from claims.options import MAX_DOCUMENT_CHARACTERS, MAX_URL_CHARACTERS, CheckOptions
from claims.pipeline import Outcome
from claims.services.verdicts import store_verdict
from claims.stages import Stage
from claims.summary import summarise
from evidence.library.files import read_document
from evidence.models import Passage, Snapshot
from evidence.runtime import get_models
from evidence.snapshots import store_snapshot
from evidence.types import Findings, Origin, Stance
from sources.addresses import is_web_address
from sources.fetching.pages import read_url
from sources.types import Document
from verifact.errors import InvalidInputError, TooLargeError, UnavailableError, UnreadableError
from verifact.nlp.sentences import Span
from verifact.nlp.text import digest, one_line
from verifact.serial import to_json

MAX_FILE_BYTES = 25 * 2**20
MAX_QUOTE_CHARACTERS = 2_000
MAX_TITLE_CHARACTERS = 300

# SVG is left out: it can carry scripts.
IMAGE_TYPES = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/gif": re.compile(rb"GIF8[79]a"),
    "image/webp": re.compile(rb"RIFF.{4}WEBP", re.DOTALL),
}

Way = Exhibit.Way


def add_url(*, actor: Actor, claim: Claim, url: str) -> list[Exhibit]:
    _admit(actor, claim)
    page = read_url(_address(url, required=True))
    return _add(actor, claim, store_snapshot(page, origin=Origin.WEB), Way.URL)


def add_file(*, actor: Actor, claim: Claim, data: bytes, name: str, url: str = "") -> list[Exhibit]:
    _admit(actor, claim, data)
    document = read_document(io.BytesIO(data), name=name)
    tickets.clean_text(document.text, "file's text", required=False, most=MAX_DOCUMENT_CHARACTERS)
    # The checker gives the address: a file must not choose its own publisher's weight.
    document = replace(document, url=_address(url), title=document.title or name, original=data)
    return _add(actor, claim, _keep(actor, document), Way.FILE)


def add_screenshot(
    *, actor: Actor, claim: Claim, data: bytes, text: str, title: str = "", url: str = ""
) -> list[Exhibit]:
    """`text` is what the picture says, as the checker typed it."""
    _admit(actor, claim, data)
    media_type = next((name for name, opening in IMAGE_TYPES.items() if opening.match(data)), None)
    if media_type is None:
        raise UnreadableError("A screenshot must be a PNG, JPEG, GIF or WebP image.", field="file")
    text = tickets.clean_text(text, "screenshot's text", most=MAX_QUOTE_CHARACTERS)
    # Snapshots are told apart by their words, and two pictures may show the same ones.
    title = f"{_title(title) or 'Screenshot'} ({digest(data.hex())[:6]})"
    picture = Document(text, _address(url), title, media_type=media_type, original=data)
    return _add(actor, claim, _keep(actor, picture), Way.SCREENSHOT, Span(0, len(text)))


def add_quote(
    *,
    actor: Actor,
    claim: Claim,
    text: str,
    title: str = "",
    url: str = "",
    published: date | None = None,
    stance: str = "",
) -> list[Exhibit]:
    """Cited from the page itself when that holds the words. Otherwise marked as pasted."""
    _admit(actor, claim)
    text = tickets.clean_text(text, "quote", most=MAX_QUOTE_CHARACTERS)
    title, url = _title(title), _address(url)
    if not title and not url:
        raise InvalidInputError("Say where the quote is from: a name or an address.", field="title")
    snapshot = _page_if_readable(url) if url else None
    if snapshot and (span := _find(text, snapshot.text)):
        return _add(actor, claim, snapshot, Way.QUOTE, span, stance)
    pasted = _keep(actor, Document(text, url, title, published=published))
    return _add(actor, claim, pasted, Way.PASTED, Span(0, len(text)), stance)


def quote_snapshot(*, actor: Actor, claim: Claim, snapshot: Snapshot, text: str) -> list[Exhibit]:
    """Another passage of a source that is already stored."""
    _admit(actor, claim)
    span = _find(tickets.clean_text(text, "quote", most=MAX_QUOTE_CHARACTERS), snapshot.text)
    if span is None:
        raise InvalidInputError("Those words are not in the stored copy.", field="text")
    typed = claim.exhibits.filter(passage__snapshot=snapshot, way__in=[Way.PASTED, Way.SCREENSHOT])
    way = typed.values_list("way", flat=True).first() or Way.QUOTE
    return _add(actor, claim, snapshot, way, span)


def _admit(actor: Actor, claim: Claim, data: bytes = b"") -> None:
    tickets.require_workable(actor, Ticket.objects.get(claim=claim))
    if len(data) > MAX_FILE_BYTES:
        raise TooLargeError(f"The file is over the limit of {MAX_FILE_BYTES // 2**20} MB.")


def _address(url: str, *, required: bool = False) -> str:
    url = tickets.clean_text(url, "address", required=required, most=MAX_URL_CHARACTERS)
    if url and not is_web_address(url):
        raise InvalidInputError("The address must start with http:// or https://.", field="url")
    return url


def _title(title: str) -> str:
    return one_line(tickets.clean_text(title, "title", required=False, most=MAX_TITLE_CHARACTERS))


def _keep(actor: Actor, document: Document) -> Snapshot:
    return store_snapshot(document, origin=Origin.SUPPLIED, owner=actor)


def _page_if_readable(url: str) -> Snapshot | None:
    try:
        return store_snapshot(read_url(url), origin=Origin.WEB)
    except (UnreadableError, UnavailableError):
        return None


def _find(quote: str, text: str) -> Span | None:
    """Copying changes white space and the shape of quotation marks."""
    plain = str.maketrans("“”„‘’", '"""\'\'')
    pattern = r"\s+".join(map(re.escape, quote.translate(plain).strip('"').split()))
    found = re.search(pattern, text.translate(plain)) if pattern else None
    return Span(*found.span()) if found else None


def _add(
    actor: Actor,
    claim: Claim,
    snapshot: Snapshot,
    way: str,
    span: Span | None = None,
    stance: str = "",
) -> list[Exhibit]:
    if stance and stance not in list(Stance):
        raise InvalidInputError(f"The stance must be one of {', '.join(Stance)}.", field="stance")
    measured = measure(statement_for(claim), snapshot, span)
    with transaction.atomic():
        user, ticket = tickets.member(actor), tickets.locked_for_work(actor, claim)
        added = [_file(claim, snapshot, where, measures) for where, measures in measured]
        for exhibit in added:
            exhibit.way, exhibit.changed_by = way, user
            exhibit.stance = stance or exhibit.stance
            exhibit.save()
        numbers = [exhibit.number for exhibit in added]
        audit.record(
            actor, "evidence.added", claim, way=way, passages=numbers, source=snapshot.public_id
        )
        if ticket.machine_verdict is None:
            _start_without_search(actor, ticket)
        tickets.begin_work(ticket, user)
        recompute(ticket, user=user)
    return added


def _file(claim: Claim, snapshot: Snapshot, span: Span, measures: dict[str, Any]) -> Exhibit:
    passage, _ = Passage.objects.get_or_create(snapshot=snapshot, start=span.start, end=span.end)
    number = next_number(list(claim.exhibits.only("number", "claim")))
    return claim.exhibits.get_or_create(
        passage=passage, defaults={"number": number, "reading": measures}
    )[0]


def _start_without_search(actor: Actor, ticket: Ticket) -> None:
    """An outage must not stop a checker: recompute from an empty run of the desk's own."""
    claim, options, now = ticket.claim, CheckOptions(), timezone.now()
    run = Check.objects.create(
        submission=claim.appearances.earliest("id").submission,
        channel=actor.channel,
        options=to_json(options),
        status=Check.Status.SUCCEEDED,
        stage=Stage.DONE,
        started_at=now,
        finished_at=now,
        **actor.ownership,
    )
    statement, findings = statement_for(claim), Findings()
    judgement = build_method(options.method, get_models()).decide(statement, findings)
    summary, gathered = summarise(statement, judgement), Haul(warnings=(UNSEARCHED,))
    outcome = Outcome(statement, findings, judgement, summary, gathered)
    ticket.machine_verdict = store_verdict(
        run=run, claim=claim, outcome=outcome, method=options.method, created_by=actor.user
    )
    ticket.is_blind = False
