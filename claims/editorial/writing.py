"""Write-ups: autosaved drafts, and the revisions that they become."""

import re
from dataclasses import dataclass, fields, replace
from typing import Any

from django.db import transaction

from accounts import audit
from accounts.models import Actor, User
from claims.editorial import tickets
from claims.editorial.models import BlindDecision, Draft, Rating, Revision, RevisionSource, Ticket
from claims.models import Claim, Verdict
from verifact.errors import ConflictError, InvalidInputError
from verifact.nlp.text import one_line

MAX_HEADLINE_CHARACTERS = 300
MAX_BODY_CHARACTERS = 50_000

CITATION = re.compile(r"\[(\d{1,3})\]")


class StaleDraftError(ConflictError):
    def __init__(self, latest: Revision) -> None:
        super().__init__(f"{latest.author} saved revision {latest.number} while you were writing.")


@dataclass(frozen=True)
class Writeup:
    headline: str = ""
    body: str = ""
    rating: Rating | None = None
    override_reason: str = ""
    exception_reason: str = ""

    @classmethod
    def of(cls, record: Revision | Draft) -> "Writeup":
        return cls(**{field.name: getattr(record, field.name) for field in fields(cls)})

    @property
    def values(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def cleaned(self) -> "Writeup":
        def clean(text: str, name: str, most: int = tickets.MAX_REASON_CHARACTERS) -> str:
            return tickets.clean_text(text, name, required=False, most=most)

        return replace(
            self,
            headline=one_line(clean(self.headline, "headline", MAX_HEADLINE_CHARACTERS)),
            body=clean(self.body, "body", MAX_BODY_CHARACTERS),
            override_reason=clean(self.override_reason, "reason for the override"),
            exception_reason=clean(self.exception_reason, "reason for the exception"),
        )


def cited_numbers(body: str) -> set[int]:
    return {int(number) for number in CITATION.findall(body)}


def latest_revision(claim: Claim) -> Revision | None:
    related = ("author", "approved_by", "rating", "verdict")
    return claim.revisions.select_related(*related).order_by("-number").first()


def starting_point(ticket: Ticket, user: User) -> tuple[Writeup, int]:
    """What to put in this person's editor, and the number of the revision that it is based on."""
    if draft := ticket.claim.drafts.filter(user=user).first():
        return Writeup.of(draft), draft.based_on
    if revision := latest_revision(ticket.claim):
        return Writeup.of(revision), revision.number
    if ticket.suggestion is None:
        return Writeup(), 0
    # The rating is left to a person, unless they have already chosen one blind.
    decided = BlindDecision.objects.filter(claim=ticket.claim, user=user).first()
    rating = decided.rating if decided else None
    return Writeup(body=summary_of(ticket.suggestion), rating=rating), 0


def summary_of(verdict: Verdict) -> str:
    """The machine's summary, citing by the claim's lasting numbers and not the verdict's own."""
    exhibits = dict(verdict.claim.exhibits.values_list("passage", "number"))
    numbers = {n: exhibits.get(p) for n, p in verdict.citations.values_list("number", "passage")}
    return CITATION.sub(lambda mark: f"[{numbers.get(int(mark[1])) or mark[1]}]", verdict.summary)


@transaction.atomic
def autosave(*, actor: Actor, claim: Claim, writeup: Writeup, based_on: int) -> None:
    user = tickets.member(actor)
    tickets.locked(claim)
    writeup, latest = writeup.cleaned(), latest_revision(claim)
    if latest and writeup == Writeup.of(latest):
        discard_draft(actor=actor, claim=claim)
    else:
        claim.drafts.update_or_create(user=user, defaults={"based_on": based_on, **writeup.values})


def discard_draft(*, actor: Actor, claim: Claim) -> None:
    claim.drafts.filter(user=tickets.member(actor)).delete()


@transaction.atomic
def save_revision(*, actor: Actor, claim: Claim, writeup: Writeup, based_on: int) -> Revision:
    """Raises StaleDraftError unless `based_on` is the number of the latest revision, or 0."""
    user, ticket = tickets.member(actor), tickets.locked_for_work(actor, claim)
    writeup, latest = writeup.cleaned(), latest_revision(claim)
    if latest and writeup == Writeup.of(latest):
        discard_draft(actor=actor, claim=claim)
        return latest
    if latest and latest.number != based_on:
        raise StaleDraftError(latest)
    if writeup.rating and not writeup.rating.is_active:
        raise InvalidInputError(f"The rating “{writeup.rating}” is retired.", field="rating")
    tickets.cancel_sign_off(actor, ticket, "The write-up was edited.")
    revision = claim.revisions.create(
        number=latest.number + 1 if latest else 1,
        author=user,
        verdict=ticket.suggestion,
        **writeup.values,
    )
    RevisionSource.objects.bulk_create(
        RevisionSource(revision=revision, number=exhibit.number, passage_id=exhibit.passage_id)
        for exhibit in claim.exhibits.filter(number__in=cited_numbers(writeup.body))
    )
    discard_draft(actor=actor, claim=claim)
    tickets.begin_work(ticket, user)
    audit.record(actor, "revision.saved", claim, revision=revision.number)
    return revision
