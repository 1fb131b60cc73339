import pytest

from accounts.models import AuditEntry, ImmutableRecordError
from claims.models import Event
from claims.publishing import wayback
from claims.publishing.editions import publish, retract
from claims.publishing.public import public_rating
from claims.publishing.redaction import redact_claim, redact_snapshot
from evidence.models import Snapshot
from tests.support.desk import acting, approved_revision, saved_revision
from tests.support.publishing import published
from tests.support.records import AGREEING, CLAIM, stored_verdict
from tests.support.web import Answer
from verifact.copying import every_table
from verifact.errors import ConflictError, InvalidInputError, NotAllowedError
from verifact.nlp.text import digest

pytestmark = pytest.mark.django_db


def tables_holding(words):
    return [
        model.__name__
        for model in every_table()
        if words in str(list(model._base_manager.values_list()))
    ]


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


def test_a_takedown_leaves_the_hash_and_an_audit_entry_and_none_of_the_words(
    people, desk_admin, editor, client
):
    claim = stored_verdict("The harbour bridge opened in 1932, said Zebulon.").claim
    publication = published(claim, headline="Zebulon is wrong", **people)
    with pytest.raises(NotAllowedError):
        redact_claim(actor=acting(editor), claim=claim, reason="A court order.")

    redact_claim(actor=acting(desk_admin), claim=claim, reason="A court order.")

    assert tables_holding("Zebulon") == []
    assert AuditEntry.objects.get(action="claim.redacted").details["text_hash"] == digest(
        claim.text
    )
    page = client.get(publication.get_absolute_url())
    assert (page.status_code, publication.edition.content_hash in page.text) == (451, True)
    assert Event.objects.latest("id").kind == "retracted"
    client.force_login(desk_admin)
    assert client.get(f"/desk/claims/{claim.public_id}/").status_code == 200


def test_a_redacted_source_is_gone_from_every_quotation(publication, desk_admin, client):
    snapshot = Snapshot.objects.get(url=AGREEING[0][0])
    redact_snapshot(actor=acting(desk_admin), snapshot=snapshot, reason="Copyright.")

    assert tables_holding("Traffic first crossed") == []
    assert Snapshot.objects.get(pk=snapshot.pk).text_hash == snapshot.text_hash
    assert CLAIM in client.get(publication.get_absolute_url()).text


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
