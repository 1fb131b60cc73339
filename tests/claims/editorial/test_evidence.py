import pytest

from claims.editorial import additions, rewording, signoff, standards
from claims.editorial.working import mark_exhibit, working_verdict
from claims.jobs.lease import Lease
from claims.models import Verdict
from claims.sent import Sent
from claims.services.submissions import submit
from sources.types import Document
from tests.support import records
from tests.support.desk import (
    READER,
    acting,
    approved_revision,
    rerun_finding,
    saved_revision,
    ticket_of,
)
from tests.support.records import AGREEING, CLAIM, stored_verdict
from verifact.errors import InvalidInputError, TooLargeError, UnreadableError

pytestmark = pytest.mark.django_db

DENIAL = "The harbour bridge did not open in 1932. It opened in 1941."
PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def stances(claim):
    citations = working_verdict(claim).citations.all()
    return {citation.passage.snapshot.url: citation.stance for citation in citations}


def number_of(claim, row):
    return claim.exhibits.filter(passage__snapshot__url=row[0]).earliest("number").number


def test_changes_append_a_verdict_and_leave_the_machines_alone(claim, checker):
    machine = working_verdict(claim)
    for number in (1, 2):
        mark_exhibit(actor=acting(checker), claim=claim, number=number, stance="refutes")
    working = working_verdict(claim)
    assert (working.label, working.derived_from, working.created_by) == (
        "refuted",
        machine,
        checker,
    )
    assert Verdict.objects.get(pk=machine.pk).label == "supported"
    for number in (1, 2):
        mark_exhibit(actor=acting(checker), claim=claim, number=number, stance="")
    assert working_verdict(claim) == machine


def test_excluding_needs_a_reason(claim, checker):
    with pytest.raises(InvalidInputError, match="reason"):
        mark_exhibit(actor=acting(checker), claim=claim, number=1, is_excluded=True)


def test_changes_survive_a_rerun_that_stores_the_pages_anew(claim, checker, monkeypatch):
    actor, (first, second) = acting(checker), AGREEING
    mark_exhibit(
        actor=actor, claim=claim, number=number_of(claim, first), is_excluded=True, reason="Old."
    )
    mark_exhibit(actor=actor, claim=claim, number=number_of(claim, second), stance="refutes")
    monkeypatch.setattr(
        records, "Document", lambda text, **rest: Document(f"{text} Updated.", **rest)
    )
    third = ("https://city.example/bridge", "Its ribbon was cut in 1932.", "supports")
    machine = rerun_finding(claim, [third, first, second])
    assert working_verdict(claim).derived_from == machine
    assert stances(claim) == {second[0]: "refutes", third[0]: "supports"}
    assert number_of(claim, third) == 3


def test_a_passage_keeps_its_number_and_a_cited_one_its_copy(claim, checker, monkeypatch):
    cited = saved_revision(claim, author=checker, body="See [1].").sources.get().passage
    for edit in ("Updated.", "Updated again."):
        monkeypatch.setattr(
            records, "Document", lambda text, edit=edit, **rest: Document(text + edit, **rest)
        )
        rerun_finding(claim, AGREEING)
    assert [exhibit.number for exhibit in claim.exhibits.all()] == [1, 2, 3]
    assert claim.exhibits.get(number=1).passage == cited


def test_no_rerun_replaces_a_decision(claim, checker, editor):
    revision = approved_revision(claim, author=checker, approver=editor, rating="True")
    rerun_finding(claim, [(url, f"Not so: {quote}", "refutes") for url, quote, _ in AGREEING])
    assert working_verdict(claim).label == "refuted"
    standing = signoff.approved_revision(claim)
    assert (standing, standing.verdict.label) == (revision, "supported")
    assert ticket_of(claim).claim.editorial_status == "approved"


def test_a_repeat_cannot_swap_the_evidence(claim, checker):
    machine, rows = working_verdict(claim), [("https://a.example/", DENIAL, "refutes")]
    stored_verdict(CLAIM, rows, actor=READER, documents=(Document(DENIAL),))
    assert working_verdict(claim) == machine
    saved_revision(claim, author=checker)
    rerun_finding(claim, rows, actor=READER)
    assert working_verdict(claim) == machine


def test_excluding_a_cited_passage_cancels_the_approval(claim, checker, editor):
    approved_revision(claim, author=checker, approver=editor)
    mark_exhibit(actor=acting(checker), claim=claim, number=1, standing="primary")
    assert signoff.approved_revision(claim)
    mark_exhibit(actor=acting(checker), claim=claim, number=1, is_excluded=True, reason="Wrong.")
    assert signoff.approved_revision(claim) is None


@pytest.mark.parametrize(
    ("add", "given", "error"),
    [
        (additions.add_url, {"url": "javascript:alert(1)"}, InvalidInputError),
        (additions.add_quote, {"text": "From nowhere."}, InvalidInputError),
        (additions.add_quote, {"text": "x" * 2001, "title": "Long"}, TooLargeError),
        (additions.add_screenshot, {"data": b"<svg/>", "text": "Words."}, UnreadableError),
        (additions.add_screenshot, {"data": PNG, "text": " "}, InvalidInputError),
        (additions.add_file, {"data": b"", "name": "empty.txt"}, InvalidInputError),
        (additions.add_file, {"data": bytes(26 * 2**20), "name": "big.txt"}, TooLargeError),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_bad_additions_are_refused(claim, checker, add, given, error):
    with pytest.raises(error):
        add(actor=acting(checker), claim=claim, **given)
    assert claim.exhibits.count() == 2


@pytest.mark.models
class TestAddedEvidence:
    def test_it_is_read_and_survives_a_rerun(self, claim, checker):
        actor = acting(checker)
        added = [
            *additions.add_file(actor=actor, claim=claim, data=DENIAL.encode(), name="log.txt"),
            *additions.add_screenshot(actor=actor, claim=claim, data=PNG, text=DENIAL),
            *additions.add_quote(actor=actor, claim=claim, text="Cats purr.", title="A vet"),
        ]
        rerun_finding(claim, AGREEING)
        cited = {c.passage_id: c.stance for c in working_verdict(claim).citations.all()}
        assert [cited[e.passage_id] for e in (added[0], *added[-2:])] == [
            "refutes",
            "refutes",
            "discusses",
        ]

    @pytest.mark.django_db(transaction=True)
    def test_a_quote_is_cited_from_its_page_or_marked_as_pasted(self, claim, checker, web):
        web.use()
        filler = "The city archive keeps the engineers' daily logs from those years. " * 5
        url = web.add_page("/log", text=filler + DENIAL, title="The log").url
        actor = acting(checker)
        assert additions.add_url(actor=actor, claim=claim, url=url)[0].passage.snapshot.url == url
        [found] = additions.add_quote(actor=actor, claim=claim, text="It opened\nin 1941", url=url)
        [pasted] = additions.add_quote(actor=actor, claim=claim, text="It fell down.", url=url)
        assert (found.way, found.passage.quote) == ("quote", "It opened in 1941")
        revision = saved_revision(claim, author=checker, body=f"See {found}{pasted}.")
        doubts = [query.text for query in standards.queries_on(revision) if "pasted" in query.text]
        assert [doubt.split()[0] for doubt in doubts] == [str(pasted)]

    def test_it_is_read_again_against_new_wording(self, claim, checker):
        actor, denied = acting(checker), "The harbour bridge did not open in 1932."
        [exhibit] = additions.add_quote(
            actor=actor, claim=claim, text=denied, title="The log", stance="refutes"
        )
        rewording.reword(actor=actor, claim=claim, text=denied, speaker="", claim_date=None)
        exhibit.refresh_from_db()
        assert (exhibit.stance, exhibit.reading["stance"]) == ("", "supports")

    def test_a_checker_can_go_on_after_an_outage(self, checker):
        check = submit(actor=READER, sent=Sent(claim=CLAIM))
        Lease.take(check.pk).finish("search_unavailable", "Search unavailable.")
        claim = check.entries.get().claim
        additions.add_quote(
            actor=acting(checker), claim=claim, text=DENIAL, title="The log", stance="refutes"
        )
        assert ticket_of(claim).is_unsearched
        assert list(stances(claim).values()) == ["refutes"]
        assert not check.verdicts.exists()
        rerun_finding(claim, AGREEING, actor=READER)
        assert (ticket_of(claim).is_unsearched, len(stances(claim))) == (False, 3)
