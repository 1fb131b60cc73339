"""A morning's work on a new desk. Every suggestion comes from the real pipeline."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from accounts.models import OPERATOR, Actor, Channel, Partner, Role, User
from claims.editorial import additions, signoff, standards, tickets, triage, writing
from claims.editorial.models import Note, Rating, Revision, Ticket
from claims.jobs.waiting import run_now
from claims.models import Check, Claim
from claims.options import CheckOptions
from claims.publishing.editions import publish
from claims.sent import Sent
from claims.services.submissions import submit
from claims.types import Depth, MethodOptions
from evidence.library.sample import add_sample
from verifact.errors import ConflictError, UnavailableError

POST = "A post on social media"
TOWER = "The Eiffel Tower was completed in 1889."
WALL = "The Great Wall of China can be seen from space with the naked eye."
VACCINES = "Vaccines cause autism."
SYDNEY = "Sydney is the capital of Australia."
BRAIN = "Humans use only 10 per cent of their brain."
TITANIC = "The Titanic sank in 1912 and about 3,000 people died."
OPINION = "Paris has the best bread in Europe."
BLIND = "Antibiotics can cure a cold."

# The claim, its speaker, and who sends it. A repeat is a second request.
ARRIVALS = [
    (VACCINES, POST, "reader"),
    (VACCINES, POST, "reader"),
    (VACCINES, POST, "reader"),
    (WALL, "A travel brochure", "reader"),
    (WALL, "A travel brochure", "reader"),
    (TOWER, "", "staff"),
    ("The Eiffel Tower was completed in 1899.", "", "reader"),
    ("5G networks spread COVID-19.", POST, "partner"),
    (SYDNEY, "", "reader"),
    (BRAIN, "An advertisement", "partner"),
    (TITANIC, "", "staff"),
    ("Marie Curie won two Nobel Prizes.", "", "partner"),
    ("Bus fares in Lisbon doubled last year.", "", "reader"),
    (OPINION, "", "reader"),
    (BLIND, "", "reader"),
]

Track = Callable[[list[Check]], Iterable[Check]]


def fill_desk(*, track: Track = iter) -> list[User]:
    """Returns its accounts, which have no passwords. `track` can show the checks' progress."""
    names = [Role.CHECKER.value, Role.EDITOR.value]
    if Claim.objects.exists() or User.objects.filter(username__in=names).exists():
        raise ConflictError(
            "This desk is already in use. Set VERIFACT_HOME to an empty folder for a demonstration."
        )
    add_sample(actor=OPERATOR)
    members = [User.objects.create_user(name, role=name) for name in names]
    checker, editor = (Actor(Channel.COMMAND, member) for member in members)
    partner = Partner.objects.get_or_create(name="Demonstration partner")[0]
    senders = {
        "staff": checker,
        "reader": Actor(Channel.PAGE),
        "partner": Actor(Channel.API, partner=partner),
    }
    options = CheckOptions(MethodOptions(depth=Depth.FAST))
    checks = [
        submit(actor=senders[sender], sent=Sent(claim=text, speaker=speaker), options=options)
        for text, speaker, sender in ARRIVALS
    ]
    # The sample is fixed here, so that the work below never meets a hidden suggestion.
    Ticket.objects.update(is_blind=False)
    Ticket.objects.filter(claim__text=BLIND).update(is_blind=True)
    for check in track(checks):
        if message := run_now(check).error_message:
            raise UnavailableError(message)
    _triage(checker, editor)
    _write(checker, editor)
    return members


def _claim(text: str) -> Claim:
    return Claim.objects.get(text=text)


def _triage(checker: Actor, editor: Actor) -> None:
    today, level = timezone.localdate(), Ticket.Level
    triage.weigh(actor=editor, claim=_claim(VACCINES), harm=level.SEVERE, reach=level.HIGH)
    triage.assign(actor=editor, claim=_claim(VACCINES), user=checker.user, due_on=today)
    triage.assign(actor=editor, claim=_claim(WALL), user=checker.user, due_on=today + timedelta(2))
    triage.decline(actor=editor, claim=_claim(OPINION), reason=Ticket.DeclineReason.OPINION)
    additions.add_quote(
        actor=checker,
        claim=_claim(WALL),
        text="Astronauts in orbit can pick out the Great Wall of China without any instrument.",
        title="A quiz book (made up for the demonstration)",
    )
    triage.add_note(
        actor=checker,
        claim=_claim(WALL),
        kind=Note.Kind.NO_REPLY,
        text="Wrote to the brochure's publisher to ask for its source.",
    )


def _write(checker: Actor, editor: Actor) -> None:
    _put_up(checker, BRAIN, "False", "People use virtually all of their brain")
    returned = _put_up(checker, TITANIC, "Misleading", "The Titanic's death toll was about 1,500")
    signoff.return_draft(
        actor=editor,
        claim=returned.claim,
        number=returned.number,
        note="Say early on that the year is right, and find an official figure for the deaths.",
    )
    ready = _put_up(checker, SYDNEY, "False", "Australia's capital is Canberra, not Sydney")
    accepted = [query.key for query in standards.queries_on(ready)]
    signoff.approve(actor=editor, claim=ready.claim, number=ready.number, accepted=accepted)
    publish(actor=editor, claim=ready.claim, revision_number=ready.number)


def _put_up(actor: Actor, text: str, rating: str, headline: str) -> Revision:
    claim = _claim(text)
    start, based_on = writing.starting_point(claim.ticket, tickets.member(actor))
    writeup = replace(
        start,
        headline=headline,
        rating=Rating.objects.get(name=rating),
        exception_reason="The sample library has one document on this.",
    )
    if (
        writeup.rating
        and claim.ticket.verdict
        and writeup.rating.label != claim.ticket.verdict.label
    ):
        writeup = replace(writeup, override_reason="The passage, read whole, says otherwise.")
    revision = writing.save_revision(actor=actor, claim=claim, writeup=writeup, based_on=based_on)
    return signoff.submit_for_approval(actor=actor, claim=claim, number=revision.number)
