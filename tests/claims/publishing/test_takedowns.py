import pytest
from django.db import models
from django.utils import timezone

from accounts.models import AuditEntry
from claims.editorial.models import Ticket
from claims.editorial.signoff import approved_revision as ready_to_publish
from claims.matching.desk import catch_up_with_approvals
from claims.models import Check, Event, ReusableVerdict
from claims.publishing.redaction import redact_claim, redact_snapshot
from evidence.models import Snapshot
from tests.support.desk import READER, acting, approved_revision
from tests.support.publishing import published, tables_holding
from tests.support.records import AGREEING, CLAIM, stored_verdict
from verifact.copying import every_table
from verifact.errors import ConflictError, NotAllowedError
from verifact.nlp.text import digest

pytestmark = pytest.mark.django_db

NAMING = "The harbour bridge opened in 1932, said Zebulon."

# The columns of free text that a takedown blanks or deletes.
REACHED = {
    "accounts.AuditEntry": "reason details",
    "api.StoredReply": "body",
    "claims.Check": "set_aside",
    "claims.Citation": "notes signals",
    "claims.Claim": "text speaker",
    "claims.Event": "payload",
    "claims.ReusableVerdict": "urls",
    "claims.Submission": "text speaker",
    "claims.Verdict": "statement summary reason notes parts graph signals queries warnings "
    "earlier_checks extras",
    "editorial.Draft": "headline body override_reason exception_reason",
    "editorial.Exhibit": "reading reason",
    "editorial.Note": "text",
    "editorial.Revision": "headline body override_reason exception_reason",
    "editorial.Ticket": "raised_for",
    "evidence.Snapshot": "title author text original",
    "factchecks.FactCheck": "external_id claim rating title body url publisher claimant",
    "fetching.CachedPage": "url title author text original",
    "index.Entry": "key text terms",
    "investigation.Step": "reason argument haul observation",
    "publishing.Alert": "source before after",
    "publishing.Edition": "note claim claimant claim_url headline body citations",
    "publishing.Feedback": "comment link outcome",
    "search.CachedSearch": "hits",
}
# Those that hold only addresses, names, figures, settings and the product's own messages.
LEFT = {
    "answers.SetMember": "name error_message",
    "api.ApiKey": "scopes",
    "api.Attempt": "error",
    "api.Endpoint": "url events",
    "api.StoredReply": "headers",
    "claims.Appearance": "repeats",
    "claims.Check": "options error_message warnings",
    "claims.CheckEntry": "error_message",
    "claims.Citation": "probabilities credibility voice",
    "claims.Submission": "url external_id",
    "claims.Verdict": "method probabilities pivotal_sources model_versions weights timings",
    "editorial.Rating": "definition",
    "editorial.SavedView": "query",
    "evidence.Snapshot": "url",
    "index.Collection": "languages",
    "investigation.LlmUse": "model",
    "jobs.PeriodicTask": "last_error",
    "jobs.Worker": "name loaded_models",
    "library.LibraryDocument": "source",
    "publishing.ArchivedCopy": "url archive_url",
    "publishing.DeskProfile": "about logo",
    "publishing.Edition": "author approver",
    "publishing.SigningKey": "private_bytes",
    "search.ProviderState": "last_error",
    "sources.Publisher": "reason flags",
    "sources.Tier": "description",
}


def test_every_column_of_free_text_is_accounted_for():
    """A new one belongs in claims/publishing/redaction.py, unless it cannot hold such words."""
    free = (models.TextField, models.JSONField, models.BinaryField)
    found = {
        f"{model._meta.label}.{field.name}"
        for model in every_table()
        if not model.__module__.startswith(("django.", "axes."))
        for field in model._meta.concrete_fields
        if isinstance(field, free) or (field.max_length or 0) >= 300
    }
    listed = {
        f"{table}.{column}"
        for columns in (REACHED, LEFT)
        for table, names in columns.items()
        for column in names.split()
    }
    assert found == listed


def test_a_takedown_leaves_the_hash_and_an_audit_entry_and_none_of_the_words(
    people, desk_admin, editor, client
):
    claim = stored_verdict(NAMING).claim
    publication = published(claim, headline="Zebulon is wrong", **people)
    with pytest.raises(NotAllowedError):
        redact_claim(actor=acting(editor), claim=claim, reason="A court order.")

    redact_claim(actor=acting(desk_admin), claim=claim, reason="A court order.")

    assert tables_holding("Zebulon") == []
    assert AuditEntry.objects.get(action="claim.redacted").details["text_hash"] == digest(NAMING)
    page = client.get(publication.get_absolute_url())
    assert (page.status_code, publication.edition.content_hash in page.text) == (451, True)
    assert Event.objects.latest("id").kind == "retracted"
    client.force_login(desk_admin)
    assert client.get(f"/desk/claims/{claim.public_id}/").status_code == 200


def test_a_claim_taken_down_before_publication_leaves_the_queue(people, desk_admin):
    claim = approved_revision(stored_verdict(NAMING).claim, **people).claim
    catch_up_with_approvals()

    redact_claim(actor=acting(desk_admin), claim=claim, reason="A court order.")

    assert tables_holding("Zebulon") == []
    assert (Ticket.objects.get().is_open, ready_to_publish(claim)) == (False, None)


def test_a_readers_link_no_longer_gives_the_verdict_or_its_quotations(desk_admin, client):
    verdict = stored_verdict(actor=READER)
    redact_claim(actor=acting(desk_admin), claim=verdict.claim, reason="A court order.")

    page = client.get(f"/checks/{verdict.run.public_id}/").text
    assert ("Removed" in page, "Traffic first" in page) == (True, False)
    assert client.get(f"/verdicts/{verdict.public_id}/proof.json").status_code == 404


def test_no_repeat_can_copy_a_verdict_that_a_takedown_blanked(desk_admin):
    verdict, order = stored_verdict(), {"actor": acting(desk_admin), "reason": "A court order."}
    for redact, what in (
        (redact_snapshot, {"snapshot": Snapshot.objects.get(url=AGREEING[0][0])}),
        (redact_claim, {"claim": verdict.claim}),
    ):
        ReusableVerdict.objects.create(key="a", verdict=verdict, urls=[], expires_at=timezone.now())
        redact(**order, **what)
        assert not ReusableVerdict.objects.exists()


def test_a_takedown_waits_for_a_running_check(desk_admin):
    claim = stored_verdict().claim
    Check.objects.update(status=Check.Status.RUNNING)
    with pytest.raises(ConflictError, match="running"):
        redact_claim(actor=acting(desk_admin), claim=claim, reason="A court order.")


def test_a_redacted_source_is_gone_from_every_quotation(publication, desk_admin, client):
    snapshot = Snapshot.objects.get(url=AGREEING[0][0])
    redact_snapshot(actor=acting(desk_admin), snapshot=snapshot, reason="Copyright.")

    assert tables_holding("Traffic first crossed") == []
    assert Snapshot.objects.get(pk=snapshot.pk).text_hash == snapshot.text_hash
    assert CLAIM in client.get(publication.get_absolute_url()).text
