from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import WORKER, Actor, Channel, Visibility
from claims.editorial import merging, queue, rewording, signoff, triage
from claims.editorial.models import Ticket
from claims.editorial.search import likely_duplicates
from claims.models import Claim
from claims.sent import Sent
from claims.services.submissions import submit
from tests.support.desk import READER, acting, approved_revision, saved_revision, ticket_of
from verifact.errors import ConflictError, InvalidInputError, NotAllowedError

pytestmark = pytest.mark.django_db


def send(text, actor=READER, **sent):
    return submit(actor=actor, sent=Sent(claim=text, **sent)).entries.get().claim


def listed(user, **filters):
    page = queue.page_of(actor=acting(user), filters=queue.Filters(**filters))
    return [ticket.claim for ticket in page.tickets]


def test_claims_from_staff_readers_and_partners_all_queue(checker, partner):
    senders = {
        "staff": acting(checker),
        "reader": READER,
        "partner": Actor(Channel.API, partner=partner),
    }
    claims = {kind: send(f"A {kind} sent this.", actor) for kind, actor in senders.items()}
    assert listed(checker) == list(claims.values())
    assert listed(checker, sender="partner") == [claims["partner"]]


def test_a_private_claim_stays_out_of_the_queue(checker, partner):
    send("Ours alone.", Actor(Channel.API, partner=partner))
    Claim.objects.update(visibility=Visibility.PRIVATE)
    assert listed(checker) == listed(checker, q="alone") == []


def test_priority_follows_repeats_doubt_harm_and_age(claim, checker):
    plain, repeated, harmful = (send(f"The {word} claim.") for word in ("plain", "asked", "bad"))
    send(repeated.text)
    triage.weigh(actor=acting(checker), claim=harmful, harm=Ticket.Level.HIGH)
    # The machine is fairly sure of `claim`, so it waits though it came first.
    assert listed(checker) == [harmful, repeated, plain, claim]
    Ticket.objects.filter(claim=claim).update(entered_at=timezone.now() - timedelta(days=30))
    triage.weigh(actor=acting(checker), claim=claim, reach=Ticket.Level.LOW)
    assert listed(checker)[0] == claim


def test_search_finds_word_forms_and_speakers(checker):
    fares = send("Bus fares doubled.", speaker="The transport office")
    send("The tunnel flooded.")
    assert listed(checker, q="fare doubling") == listed(checker, q="transport") == [fares]
    assert listed(checker, q="%' OR \"") == []


def test_pages_neither_skip_nor_repeat(checker, monkeypatch):
    monkeypatch.setattr(queue, "PAGE_SIZE", 2)
    claims = [send(f"Claim number {n}.") for n in range(5)]
    assert [c for page in (1, 2, 3) for c in listed(checker, page=page)] == claims


def test_a_checker_takes_free_work_and_an_editor_gives_any(claim, checker, editor):
    yesterday = timezone.localdate() - timedelta(days=1)
    with pytest.raises(NotAllowedError):
        triage.assign(actor=acting(checker), claim=claim, user=editor)
    triage.assign(actor=acting(checker), claim=claim, user=checker, due_on=yesterday)
    assert listed(checker, show="mine") == listed(editor, show="overdue") == [claim]
    triage.assign(actor=acting(editor), claim=claim, user=editor)
    with pytest.raises(NotAllowedError):
        triage.assign(actor=acting(checker), claim=claim, user=checker)


def test_recusal_ends_ownership_writing_and_approval(claim, checker, editor, desk_admin):
    approved_revision(claim, author=checker, approver=editor)
    for user in (checker, editor):
        triage.recuse(actor=acting(user), claim=claim, reason="A relative built it.")
    assert ticket_of(claim).assignee is None
    assert signoff.approved_revision(claim) is None
    with pytest.raises(NotAllowedError):
        saved_revision(claim, author=checker)
    with pytest.raises(ConflictError):
        triage.assign(actor=acting(desk_admin), claim=claim, user=checker)
    assert triage.people_involved(claim) == {checker, editor}


def test_declining_needs_a_reason_and_can_be_undone(claim, checker):
    for reason in ("", "other"):
        with pytest.raises(InvalidInputError):
            triage.decline(actor=acting(checker), claim=claim, reason=reason)
    triage.decline(actor=acting(checker), claim=claim, reason="opinion")
    assert ticket_of(claim).claim.editorial_status == "declined"
    assert (listed(checker), listed(checker, show="declined")) == ([], [claim])
    triage.reopen(actor=acting(checker), claim=claim)
    assert (ticket_of(claim).claim.editorial_status, listed(checker)) == ("unreviewed", [claim])


def test_a_published_claim_comes_back_and_stays_published(claim, checker, editor):
    revision = approved_revision(claim, author=checker, approver=editor)
    signoff.mark_published(actor=acting(editor), revision=revision)
    triage.raise_claim(actor=READER, claim=claim, reason="A vote.", reopen=False)
    assert listed(checker) == []
    triage.raise_claim(actor=WORKER, claim=claim, reason="A source changed.")
    triage.raise_claim(actor=READER, claim=claim, reason="A vote.", reopen=False)
    assert listed(checker, show="flagged") == [claim]
    assert ticket_of(claim).raised_for == "A source changed."
    triage.dismiss(actor=acting(editor), claim=claim, reason="Only a typo was mended.")
    assert (listed(checker), ticket_of(claim).claim.editorial_status) == ([], "published")


def test_duplicates_are_suggested_with_their_differences(claim, checker):
    other = send("The harbour bridge opened in 1923.")
    send("The harbour was dredged for a new ferry terminal.")
    [duplicate] = likely_duplicates(actor=acting(checker), claim=claim)
    [difference] = duplicate.differences
    assert duplicate.ticket.claim == other
    assert other.text[slice(*difference.second)] == "1923"
    assert ticket_of(other).is_open


def test_a_merge_keeps_every_appearance_and_can_be_undone(claim, checker):
    actor, second, third = acting(checker), send("It opened in 1932."), send("Opened: 1932.")
    merging.merge(actor=actor, claim=third, into=second)
    merging.merge(actor=actor, claim=second, into=claim)
    send(third.text)
    assert (listed(checker), ticket_of(claim).requests) == ([claim], 4)
    with pytest.raises(ConflictError):
        merging.merge(actor=actor, claim=claim, into=third)
    merging.unmerge(actor=actor, claim=second)
    assert [ticket_of(each).requests for each in (claim, second)] == [1, 3]
    assert set(listed(checker)) == {claim, second}


def test_an_approved_claim_is_never_merged_away(claim, checker, editor):
    approved_revision(claim, author=checker, approver=editor)
    with pytest.raises(ConflictError):
        merging.merge(actor=acting(editor), claim=claim, into=send("It opened in 1932."))


def test_rewording_keeps_the_senders_words_and_cancels_approval(claim, checker, editor):
    approved_revision(claim, author=checker, approver=editor)
    was, now = claim.text, "The harbour bridge opened in March 1932."
    rewording.reword(actor=acting(checker), claim=claim, text=now, speaker="", claim_date=None)
    ticket = ticket_of(claim)
    assert (ticket.claim.text, ticket.verdict, ticket.stage) == (now, None, "in_progress")
    assert claim.appearances.get().wording == was
    assert claim.entries.filter(run__status="queued").count() == 1
    assert listed(checker, q="March") == [claim]
    assert send(was) != claim
    with pytest.raises(ConflictError, match="Merge"):
        rewording.reword(
            actor=acting(checker), claim=ticket.claim, text=was, speaker="", claim_date=None
        )


def test_the_parts_of_a_partners_claim_stay_the_partners(checker, partner):
    whole = send("Fares rose and trains are late.", Actor(Channel.API, partner=partner))
    with pytest.raises(InvalidInputError):
        rewording.split(actor=acting(checker), claim=whole, parts=["Fares rose.", " Fares rose."])
    parts = rewording.split(
        actor=acting(checker), claim=whole, parts=["Fares rose.", "", "Trains are late."]
    )
    assert listed(checker) == parts
    assert [(p.owner_partner, p.entries.count()) for p in parts] == [(partner, 1)] * 2
    assert ticket_of(whole).decline_reason == "split"
