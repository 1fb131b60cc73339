"""Editorial decisions for tests, made through the desk's own services."""

from accounts.models import OPERATOR, Actor, Channel
from claims.editorial import signoff, standards, writing
from claims.editorial.models import DeskRules, Rating, Ticket
from tests.support.records import finished_check, stored_verdict

READER = Actor(Channel.PAGE)


def acting(user):
    return Actor(Channel.PAGE, user)


def saved_revision(claim, *, author, rating="True", **words):
    words = {"headline": "A headline", "body": "Two sources settle it [1][2].", **words}
    latest = writing.latest_revision(claim)
    return writing.save_revision(
        actor=acting(author),
        claim=claim,
        writeup=writing.Writeup(rating=Rating.objects.get(name=rating), **words),
        based_on=latest.number if latest else 0,
    )


def submitted_revision(claim, *, author, **words):
    number = saved_revision(claim, author=author, **words).number
    return signoff.submit_for_approval(actor=acting(author), claim=claim, number=number)


def approved_revision(claim=None, *, author, approver, rating="False", **words):
    """It gives whatever reasons the desk asks for, and accepts every query."""
    claim = claim or stored_verdict().claim
    words = {"override_reason": "Read again.", "exception_reason": "One record exists.", **words}
    revision = submitted_revision(claim, author=author, rating=rating, **words)
    return signoff.approve(
        actor=acting(approver),
        claim=claim,
        number=revision.number,
        accepted=[query.key for query in standards.queries_on(revision)],
    )


def rerun_finding(claim, evidence, *, actor=OPERATOR):
    """Another finished check of the claim, which found these (url, quote, stance) rows."""
    check = finished_check(claim.text, evidence, actor=actor, speaker=claim.speaker)
    return check.entries.get().verdict


def ticket_of(claim):
    return Ticket.objects.get(claim=claim)


def sample_everything():
    DeskRules.objects.update_or_create(pk=1, defaults={"blind_percent": 100})
