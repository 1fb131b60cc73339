import pytest

from accounts.models import Actor, Channel
from claims.editorial.models import Ticket
from claims.editorial.triage import recuse
from claims.publishing.feedback import answer, submit_feedback
from claims.publishing.models import Feedback
from claims.publishing.public import public_rating
from tests.support.desk import acting
from tests.support.publishing import published
from tests.support.records import stored_verdict
from verifact.errors import NotAllowedError

pytestmark = pytest.mark.django_db

READER = Actor(Channel.PAGE)


def test_votes_never_change_a_rating_or_reopen_a_check(publication):
    before = public_rating(publication.claim)
    for _ in range(5):
        submit_feedback(actor=READER, claim=publication.claim, kind="disagree")
    assert public_rating(publication.claim) == before
    assert not Ticket.objects.get().is_open


def test_disagreement_raises_a_waiting_claim():
    claim = stored_verdict().claim
    before = Ticket.objects.get().ranked_at
    submit_feedback(actor=READER, claim=claim, kind="disagree")
    assert Ticket.objects.get().ranked_at < before


def test_an_appeal_goes_to_an_uninvolved_editor_and_its_answer_is_mailed(
    people, editor, outsider, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.VERIFACT_SENDS_MAIL = True
    claim = published(headline="<b>Bold</b>", **people).claim
    with django_capture_on_commit_callbacks(execute=True):
        appeal = submit_feedback(
            actor=READER, claim=claim, kind="appeal", comment="No.", email="reader@mail.example"
        )
        assert appeal.assignee == Ticket.objects.get().assignee == outsider
        with pytest.raises(NotAllowedError, match="another editor"):
            answer(actor=acting(editor), feedback=appeal, status="rejected", outcome="We stand.")
        answer(actor=acting(outsider), feedback=appeal, status="upheld", outcome="<i>Yes</i>")
        published(claim, kind="correction", note="Mended.", headline="<b>New</b>", **people)

    assert [mail.to for mail in mailoutbox] == [[outsider.email], *[["reader@mail.example"]] * 2]
    assert "<i>Yes</i>" in mailoutbox[1].body
    assert appeal.tracking_url in mailoutbox[1].body
    assert {mail.message().get_content_type() for mail in mailoutbox} == {"text/plain"}


def test_a_reader_follows_and_erases_their_feedback_by_its_link(publication, client):
    form = {"kind": "appeal", "comment": "<script>My name</script>", "email": "me@mail.example"}
    tracking = client.post(f"{publication.get_absolute_url()}feedback/", form).url
    assert "&lt;script&gt;My name" in client.get(tracking).text

    assert "have been erased" in client.post(tracking, follow=True).text
    assert list(Feedback.objects.values_list("comment", "email", "status")) == [("", "", "open")]


def test_an_editor_erases_a_reader_by_mail_address(publication, client, editor):
    for email in ("Me@mail.example", "other@mail.example"):
        submit_feedback(
            actor=READER, claim=publication.claim, kind="agree", comment="Hi", email=email
        )
    client.force_login(editor)
    client.post("/desk/feedback/erase/", {"reader": "me@mail.example"})
    assert sorted(Feedback.objects.values_list("email", flat=True)) == ["", "other@mail.example"]


@pytest.mark.parametrize(
    ("form", "status", "cause"),
    [
        ({"kind": "appeal"}, 400, "comment is missing"),
        ({"kind": "appeal", "comment": "Kept.", "link": "javascript:alert(1)"}, 400, "http://"),
        (
            {"kind": "appeal", "comment": "Kept.", "email": "a@b.example\nBcc: c"},
            400,
            "mail address",
        ),
        ({"kind": "appeal", "comment": "x" * 5001}, 413, "limit is 5,000"),
    ],
)
def test_bad_feedback_comes_back_with_its_cause_and_its_words(
    publication, client, form, status, cause
):
    response = client.post(f"{publication.get_absolute_url()}feedback/", form)
    assert response.status_code == status
    assert cause in response.text
    assert form.get("comment", "") in response.text


def test_feedback_on_an_automatic_verdict_is_throttled(client, settings):
    settings.VERIFACT_FEEDBACK_PER_HOUR = 1
    address = f"/verdicts/{stored_verdict(actor=READER).public_id}/feedback/"
    assert [client.post(address, {"kind": "agree"}).status_code for _ in range(2)] == [302, 429]


def test_an_admin_gets_an_appeal_only_when_no_editor_can(publication, desk_admin, outsider):
    def appeal():
        return submit_feedback(actor=READER, claim=publication.claim, kind="appeal", comment="No.")

    first = appeal()
    assert first.assignee == appeal().assignee == outsider

    recuse(actor=acting(outsider), claim=publication.claim, reason="A relative.")
    assert appeal().assignee == desk_admin
    with pytest.raises(NotAllowedError, match="recused"):
        answer(actor=acting(outsider), feedback=first, status="rejected", outcome="We stand.")
