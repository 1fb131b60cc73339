"""Take in what someone sent, and queue a check of it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.conf import settings
from django.db import transaction

from accounts import audit, pauses, ratelimit
from accounts.models import Actor, Partner
from claims.editorial.intake import enter_queue
from claims.jobs.dispatch import dispatch
from claims.methods import build_method
from claims.models import Appearance, Check, CheckEntry, Claim, Submission
from claims.options import CheckOptions
from claims.sent import Sent
from evidence.models import Snapshot
from evidence.runtime import get_models
from evidence.snapshots import store_snapshot
from evidence.types import Origin
from sources.types import Document
from verifact.errors import OverloadedError, PausedError
from verifact.nlp.language import detect_language
from verifact.nlp.text import digest, one_line
from verifact.serial import to_json


def admit_anonymous(*, address: str, checks: int = 1) -> None:
    """Count checks against an anonymous caller's allowance, or refuse them."""
    if pauses.is_paused(pauses.ANONYMOUS_INTAKE):
        raise PausedError("The desk is not taking claims from the public at the moment.")
    ratelimit.spend(
        f"check:{address}",
        ratelimit.Allowance(settings.VERIFACT_ANONYMOUS_PER_MINUTE, 60),
        ratelimit.Allowance(settings.VERIFACT_ANONYMOUS_PER_HOUR, 3600),
        cost=checks,
    )


def submit(
    *,
    actor: Actor,
    sent: Sent,
    options: CheckOptions | None = None,
    priority: int = Check.Priority.INTERACTIVE,
    batch: str = "",
) -> Check:
    sent = sent.cleaned()
    with transaction.atomic():
        submission = Submission.objects.create(
            kind=sent.kind,
            channel=actor.channel,
            text=sent.claim or sent.text,
            url=sent.url,
            claim_date=sent.claim_date,
            speaker=sent.speaker,
            external_id=sent.external_id,
            article=_titled_copy(sent, actor),
            documents_only=sent.documents is not None,
            **actor.ownership,
        )
        submission.documents.set(
            store_snapshot(document, origin=Origin.SUPPLIED, owner=actor)
            for document in sent.documents or ()
            if one_line(document.text)
        )
        check = _queue(submission, actor, options, priority, batch)
        if sent.claim:
            add_entry(check, add_appearance(submission, sent.claim, 0, len(sent.claim)))
    return check


@transaction.atomic
def recheck(
    *,
    actor: Actor,
    claim: Claim,
    options: CheckOptions | None = None,
    priority: int = Check.Priority.INTERACTIVE,
) -> Check:
    """Run a known claim again, in the setting where it first appeared."""
    appearance = claim.appearances.select_related("submission").earliest("id")
    check = _queue(appearance.submission, actor, options, priority)
    add_entry(check, appearance)
    return check


def fingerprint_of(
    *, text: str, claim_date: date | None, speaker: str, partner: Partner | None
) -> str:
    """Equal for repeats of a claim that may share a row."""
    wording = one_line(text).casefold().rstrip(".! ")
    return digest(
        partner.public_id if partner else "", wording, str(claim_date), speaker.casefold()
    )


def find_or_add_claim(
    *, actor: Actor, text: str, claim_date: date | None = None, speaker: str = ""
) -> Claim:
    text = one_line(text)
    return Claim.objects.get_or_create(
        fingerprint=fingerprint_of(
            text=text, claim_date=claim_date, speaker=speaker, partner=actor.partner
        ),
        defaults={
            "text": text,
            "language": lambda: detect_language(text),
            "claim_date": claim_date,
            "speaker": speaker,
            **actor.ownership,
        },
    )[0]


def add_appearance(
    submission: Submission,
    text: str,
    start: int,
    end: int,
    *,
    repeats: Sequence[tuple[int, int]] = (),
    type: str = "",
    score: float | None = None,
) -> Appearance:
    """Record that the claim `text` stands at these offsets of the submission."""
    article_date = submission.article.published if submission.article else None
    claim = find_or_add_claim(
        actor=submission.sender,
        text=text,
        claim_date=submission.claim_date or article_date,
        speaker=submission.speaker,
    )
    place = {"start": start, "end": end, "repeats": list(map(list, repeats))}
    appearance, _ = submission.appearances.get_or_create(
        claim=claim, defaults={**place, "type": type, "score": score}
    )
    enter_queue(claim=claim, sender=submission.sender)
    return appearance


def add_entry(check: Check, appearance: Appearance) -> CheckEntry:
    return check.entries.get_or_create(
        claim=appearance.claim,
        defaults={"appearance": appearance, "position": check.entries.count},
    )[0]


def _titled_copy(sent: Sent, actor: Actor) -> Snapshot | None:
    """A text with a title is kept as an article is, whose title points to its main claim."""
    if sent.claim or not (sent.text and sent.title):
        return None
    document = Document(sent.text, sent.url, sent.title)
    return store_snapshot(document, origin=Origin.SUPPLIED, owner=actor)


def _queue(
    submission: Submission,
    actor: Actor,
    options: CheckOptions | None,
    priority: int,
    batch: str = "",
) -> Check:
    options = options or CheckOptions()
    options = replace(options, method=replace(options.method, weights=settings.VERIFACT_WEIGHTS))
    # An unknown method is the caller's mistake: refuse it now, not in the worker.
    build_method(options.method, get_models())
    _refuse_if_overloaded(priority)
    check = Check.objects.create(
        submission=submission,
        channel=actor.channel,
        options=to_json(options),
        priority=priority,
        batch=batch,
        **actor.ownership,
    )
    audit.record(actor, "check.queued", check)
    transaction.on_commit(lambda: dispatch(check))
    return check


def _refuse_if_overloaded(priority: int) -> None:
    """Each priority has its own limit, so that a large batch cannot shut out people who wait."""
    most = settings.VERIFACT_MAX_QUEUED[Check.Priority(priority).name]
    if Check.objects.filter(status=Check.Status.QUEUED, priority=priority).count() >= most:
        raise OverloadedError(
            f"The desk is busy: {most:,} checks are waiting. Try again shortly.", retry_after=30
        )
