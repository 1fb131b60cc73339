"""Readers' and partners' replies. They raise a claim in the queue, and never change a rating."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import audit, ratelimit
from accounts.models import WORKER, Actor, Role, User
from claims.editorial import additions, tickets, triage
from claims.editorial.merging import family_of, root_of
from claims.editorial.models import DeskRules
from claims.models import Claim, Verdict
from claims.options import MAX_URL_CHARACTERS
from claims.publishing import mail
from claims.publishing.models import Edition, Feedback
from sources.addresses import is_web_address
from verifact.errors import ConflictError, InvalidInputError, NotAllowedError

MAX_COMMENT_CHARACTERS = 5_000
MAX_EMAIL_CHARACTERS = 254

Kind, Status = Feedback.Kind, Feedback.Status

_REASONS: dict[str, str] = {
    Kind.AGREE: "Someone wrote in, agreeing.",
    Kind.DISAGREE: "Someone disagrees with the verdict.",
    Kind.APPEAL: "Someone has appealed.",
}


def admit_reader(*, address: str) -> None:
    ratelimit.spend(
        f"feedback:{address}", ratelimit.Allowance(settings.VERIFACT_FEEDBACK_PER_HOUR, 3600)
    )


@transaction.atomic
def submit_feedback(
    *,
    actor: Actor,
    claim: Claim,
    kind: str,
    comment: str = "",
    link: str = "",
    email: str = "",
    verdict: Verdict | None = None,
) -> Feedback:
    if kind not in Kind.values:
        raise InvalidInputError(f"The kind must be one of {', '.join(Kind.values)}.", field="kind")
    is_appeal = kind == Kind.APPEAL
    feedback = Feedback(
        claim=claim,
        verdict=verdict,
        partner=actor.partner,
        kind=kind,
        comment=tickets.clean_text(
            comment, "comment", required=is_appeal, most=MAX_COMMENT_CHARACTERS
        ),
        link=_link(link),
        email=_email(email),
    )
    has_substance = bool(feedback.comment or feedback.link)
    feedback.status = Status.OPEN if has_substance else Status.NOTED
    if has_substance or kind != Kind.AGREE:
        # A bare vote lifts a claim that is waiting, but cannot bring a finished one back.
        triage.raise_claim(actor=actor, claim=claim, reason=_REASONS[kind], reopen=has_substance)
    if is_appeal:
        _assign(feedback)
    feedback.save()
    audit.record(actor, "feedback.received", claim, kind=kind)
    mail.tell_of_appeal(feedback)
    return feedback


def feedback_on(claim: Claim) -> QuerySet[Feedback]:
    """Also what was said of the claims merged into it."""
    found = Feedback.objects.filter(claim__in=family_of(claim))
    return found.select_related("partner", "assignee").order_by("-id")


@transaction.atomic
def answer(*, actor: Actor, feedback: Feedback, status: str, outcome: str) -> None:
    feedback = Feedback.objects.select_for_update().get(pk=feedback.pk)
    is_appeal = feedback.kind == Kind.APPEAL
    user = tickets.member(actor, Role.EDITOR if is_appeal else Role.CHECKER)
    if feedback.status != Status.OPEN:
        raise ConflictError("This has already been answered.")
    if status not in ((Status.UPHELD, Status.REJECTED) if is_appeal else (Status.NOTED,)):
        raise InvalidInputError("An appeal is upheld or rejected; other feedback is noted.")
    tickets.require_unrecused(actor, root_of(feedback.claim).ticket)
    # Its own editor stays free to answer after starting on the correction that it calls for.
    is_barred = is_appeal and user != feedback.assignee and user in _involved(feedback.claim)
    if is_barred and DeskRules.current().needs_second_editor:
        raise NotAllowedError("You worked on this check, so another editor must answer the appeal.")
    feedback.status, feedback.answered_at = status, timezone.now()
    feedback.outcome = tickets.clean_text(outcome, "answer", required=is_appeal)
    feedback.save()
    audit.record(actor, f"feedback.{status}", feedback.claim, reason=feedback.outcome)
    mail.tell_of_outcome(feedback)


def add_link_as_evidence(*, actor: Actor, feedback: Feedback) -> None:
    """It waits for a worker: call it outside a transaction."""
    if not feedback.link:
        raise ConflictError("This feedback has no link.")
    user, changes = tickets.member(actor), dict[str, object](is_link_added=True)
    if feedback.kind == Kind.APPEAL and user.is_editor and user not in _involved(feedback.claim):
        # Reading the appeal's own link must not bar an uninvolved editor from answering it.
        changes["assignee"] = user
    additions.add_url(actor=actor, claim=root_of(feedback.claim), url=feedback.link)
    Feedback.objects.filter(pk=feedback.pk).update(**changes)


@transaction.atomic
def erase(*, actor: Actor, feedback: QuerySet[Feedback]) -> int:
    """Remove all that the senders wrote. That they wrote, and the desk's answer, stay."""
    count = feedback.update(comment="", link="", email="", erased_at=timezone.now())
    audit.record(actor, "feedback.erased", count=count)
    return count


def _assign(appeal: Feedback) -> None:
    """To the uninvolved editor with the fewest open appeals. With none, it waits in the list."""
    claim = root_of(appeal.claim)
    involved = _involved(claim)
    editors = [
        user for user in User.objects.order_by("pk") if user.is_editor and user not in involved
    ]
    open_appeals = Feedback.objects.filter(kind=Kind.APPEAL, status=Status.OPEN)
    # An admin's account is often not a journalist's, so it is the last resort.
    appeal.assignee = min(
        editors,
        key=lambda user: (user.is_admin, open_appeals.filter(assignee=user).count()),
        default=None,
    )
    appeal.due_on = timezone.localdate() + timedelta(days=settings.VERIFACT_APPEAL_DAYS)
    if appeal.assignee and tickets.locked(claim).was_published:
        triage.assign(actor=WORKER, claim=claim, user=appeal.assignee, due_on=appeal.due_on)


def _involved(claim: Claim) -> set[User]:
    claim = root_of(claim)
    editions = Edition.objects.filter(publication__claim=claim).select_related("published_by")
    return triage.people_involved(claim) | {edition.published_by for edition in editions}


def _link(text: str) -> str:
    link = tickets.clean_text(text, "link", required=False, most=MAX_URL_CHARACTERS)
    if link and not is_web_address(link):
        raise InvalidInputError("The link must start with http:// or https://.", field="link")
    return link


def _email(text: str) -> str:
    address = tickets.clean_text(text, "mail address", required=False, most=MAX_EMAIL_CHARACTERS)
    try:
        if address:
            validate_email(address)
    except ValidationError as error:
        raise InvalidInputError("That is not a mail address.", field="email") from error
    return address
