import pytest

from accounts.models import OPERATOR, Actor, Channel, ImmutableRecordError
from claims.models import Check, Claim, Submission, Verdict
from claims.options import CheckOptions
from claims.sent import Sent
from claims.services.results import check_result
from claims.services.submissions import recheck, submit
from claims.services.verdicts import redecide
from claims.types import MethodOptions
from evidence.models import Snapshot
from sources.models import Tier
from sources.types import Document
from tests.support.records import finished_check, stored_verdict
from verifact.errors import InvalidInputError

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("sent", "field", "cause"),
    [
        (Sent(), "claim", "nothing to check"),
        (Sent(claim=" \n\x00"), "claim", "nothing to check"),
        (Sent(claim="?! 123"), "claim", "no words"),
        (Sent(claim="a" * 2001), "claim", "limit is 2,000"),
        (Sent(text="a" * 200_001), "text", "limit is 200,000"),
        (Sent(url="file:///notes.txt"), "url", "http://"),
        (Sent(url="http://[broken"), "url", "name a host"),
        (Sent(claim="A claim.", documents=(Document("a"),) * 101), "evidence", "limit is 100"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_stores_nothing(sent, field, cause):
    with pytest.raises(InvalidInputError, match=cause) as refusal:
        submit(actor=OPERATOR, sent=sent)
    assert refusal.value.field == field
    assert not Submission.objects.exists()


def test_an_unknown_method_is_refused_before_anything_is_queued():
    options = CheckOptions(MethodOptions("guess"))
    with pytest.raises(InvalidInputError, match="default, reference"):
        submit(actor=OPERATOR, sent=Sent(claim="Water is wet."), options=options)
    assert not Submission.objects.exists()


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("  https://news.example/story ", "url"),
        ("Dr. Jenner made the first vaccine\nin 1796.", "claim"),
        ("https://news.example/story says that tea is a drug.", "claim"),
        ("Tea grows in Assam. It is picked by hand. Exports rose in 2020.", "text"),
    ],
)
def test_the_box_tells_a_link_a_claim_and_a_text_apart(typed, kind):
    assert Sent.from_box(typed).kind == kind


def test_checking_again_appends_a_verdict_to_the_same_claim():
    first = stored_verdict("The caf\u00e9 opened in 1932.")
    second = stored_verdict("the  cafe\u0301 opened in 1932")
    assert list(Claim.objects.get().verdicts.order_by("id")) == [first, second]
    with pytest.raises(ImmutableRecordError):
        first.save()


def test_a_recheck_queues_the_claim_without_a_new_submission():
    claim = stored_verdict().claim
    assert recheck(actor=OPERATOR, claim=claim).entries.get().claim == claim
    assert Submission.objects.count() == 1


def test_a_partner_sees_only_its_own_records(partner, other_partner, checker):
    first, second = (Actor(Channel.API, partner=each) for each in (partner, other_partner))
    finished_check(actor=first, documents=(Document("A private memo."),))
    reader, staff = Actor(Channel.PAGE), Actor(Channel.PAGE, user=checker)

    memos = Snapshot.objects.filter(origin="supplied")
    for records in (Submission.objects, Claim.objects, Check.objects, Verdict.objects, memos):
        seen = [records.visible_to(actor).count() for actor in (first, staff, second, reader)]
        assert seen == [1, 1, 0, 0]
    assert finished_check(actor=second).verdicts.get().claim.owner_partner == other_partner


def test_a_stored_verdict_keeps_its_weights_and_can_be_worked_out_again():
    verdict = stored_verdict()
    before = check_result(verdict.run)
    Tier.objects.update(weight=0.1)

    again = redecide(verdict)

    assert check_result(verdict.run) == before
    assert (again.label, again.confidence) == (verdict.label, pytest.approx(verdict.confidence))
