import pytest

from accounts.models import ImmutableRecordError
from claims.editorial.triage import recuse
from claims.models import Event
from claims.publishing import wayback
from claims.publishing.editions import publish, retract
from claims.publishing.public import public_rating
from tests.support.desk import READER, acting, approved_revision, saved_revision
from tests.support.publishing import published
from tests.support.records import finished_check
from tests.support.web import Answer
from verifact.errors import ConflictError, InvalidInputError, NotAllowedError

pytestmark = pytest.mark.django_db


def test_only_an_editor_publishes_and_only_the_approved_revision(people, checker, editor):
    claim = approved_revision(**people).claim
    with pytest.raises(NotAllowedError):
        publish(actor=acting(checker), claim=claim, revision_number=1)
    saved_revision(claim, author=checker, headline="Edited since")
    for number in (1, 2):
        with pytest.raises(ConflictError):
            publish(actor=acting(editor), claim=claim, revision_number=number)
    assert public_rating(claim) is None


def test_sources_are_numbered_in_the_order_of_citing(people):
    edition = published(body="First [2], then [1], and [2] again.", **people).edition
    assert edition.body == "First [1], then [2], and [1] again."
    assert edition.citations[0]["passage"] == edition.revision.sources.get(number=2).passage_id


def test_a_correction_keeps_the_address_and_the_earlier_edition(publication, people, editor):
    first, claim = publication.edition, publication.claim
    with pytest.raises(InvalidInputError, match="note"):
        published(claim, kind="correction", **people)
    assert public_rating(claim)["rating"] == "True"

    publish(
        actor=acting(editor), claim=claim, revision_number=2, kind="correction", note="Misread."
    )
    retract(actor=acting(editor), claim=claim, note="Withdrawn.")

    events = Event.objects.filter(claim=claim).order_by("id")
    assert [(e.kind, e.payload["rating"], e.payload["correction_note"]) for e in events] == [
        ("published", "True", ""),
        ("corrected", "False", "Misread."),
        ("retracted", "False", "Withdrawn."),
    ]
    assert {event.payload["url"] for event in events} == {publication.url}
    assert publication.editions.first().content_hash == first.content_hash
    with pytest.raises(ImmutableRecordError):
        first.save()


def test_an_editor_who_has_stepped_away_cannot_retract(publication, outsider):
    recuse(actor=acting(outsider), claim=publication.claim, reason="A relative.")
    with pytest.raises(NotAllowedError, match="recused"):
        retract(actor=acting(outsider), claim=publication.claim, note="Withdrawn.")


def test_a_readers_automatic_result_shows_what_the_editors_then_published(people, client):
    check = finished_check(actor=READER)
    address = f"/checks/{check.public_id}/"
    revision = approved_revision(check.entries.get().claim, headline="It was 1933", **people)
    assert "It was 1933" not in client.get(address).text

    publish(actor=acting(people["approver"]), claim=revision.claim, revision_number=1)

    assert "Our rating: False" in client.get(address).text


def test_citations_are_saved_to_the_wayback_machine_when_keys_are_set(
    people, web, settings, monkeypatch
):
    monkeypatch.setattr(
        wayback, "WAYBACK", wayback.Service("wayback", "Wayback", per_minute=60_000)
    )
    save = web.route("POST", "/save", Answer(json={"job_id": "job-1"}))
    states = [{"status": "pending"}, {"status": "success", "timestamp": "20240102030405"}]
    web.route("GET", "/save/status/job-1", lambda request: Answer(json=states.pop(0)))
    settings.VERIFACT_OFFLINE, settings.VERIFACT_WAYBACK_KEYS = False, "access:secret"
    settings.VERIFACT_WAYBACK_URL = web.url()
    edition = published(body="One source [1].", **people).edition

    for _ in range(4):
        wayback.save_waiting()

    url = edition.citations[0]["url"]
    assert wayback.copies_for(edition) == {url: web.url(f"/web/20240102030405/{url}")}
    (request,) = web.requests_for(save)
    assert request.headers["Authorization"] == "LOW access:secret"
