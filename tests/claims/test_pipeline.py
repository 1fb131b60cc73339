import re

import pytest
from hypothesis import given
from hypothesis import settings as property_settings
from hypothesis import strategies as st

from accounts.models import OPERATOR
from claims.case import Haul
from claims.jobs.waiting import run_now
from claims.methods import build_method
from claims.models import Verdict
from claims.options import CheckOptions
from claims.pipeline import check_claim
from claims.sent import Sent
from claims.services.results import check_result
from claims.services.submissions import submit
from claims.types import Depth, MethodOptions
from evidence.library.sample import install_sample_once
from evidence.models import Snapshot
from evidence.types import SourceText, Statement
from sources.types import Document
from verifact.errors import SearchUnavailableError
from verifact.nlp.text import digest

pytestmark = [pytest.mark.django_db, pytest.mark.models]

FAST = MethodOptions(depth=Depth.FAST)
FACT = "The Eiffel Tower was completed in 1889."
PASSAGE = "Work on the Eiffel Tower in Paris ended in March 1889, in time for the World's Fair."


def check(method=FAST, **sent):
    queued = submit(actor=OPERATOR, sent=Sent(**sent), options=CheckOptions(method))
    return check_result(run_now(queued))


@pytest.mark.parametrize(
    ("claim", "verdict", "stance"),
    [
        (FACT, "LIKELY TRUE", "supports"),
        ("The Eiffel Tower is in Rome.", "LIKELY FALSE", "refutes"),
    ],
)
def test_the_sample_library_gives_a_cited_verdict_offline(claim, verdict, stance):
    install_sample_once()
    result = check(claim=claim)

    assert result["verdict"] == verdict
    assert sum(result["probabilities"].values()) == pytest.approx(1, abs=0.001)
    first_cited = int(re.search(r"\[(\d+)\]", result["summary"])[1])
    assert result["evidences"][first_cited - 1]["stance"] == stance
    assert any("off" in warning for warning in result["warnings"])
    assert all(model["revision"] for model in Verdict.objects.get().model_versions.values())


def test_nothing_relevant_is_unverified():
    install_sample_once()
    result = check(claim="The mayor of Tromsø banned bicycles in 2021.")
    assert (result["status"], result["verdict"]) == ("success", "UNVERIFIED")


@pytest.mark.parametrize("documents", [(), (Document("Otters hold hands while they sleep."),)])
def test_a_claim_that_brings_evidence_is_judged_on_that_alone(documents):
    install_sample_once()
    result = check(claim=FACT, documents=documents)
    assert (result["label"], result["sources_analyzed"]) == ("not_enough_evidence", len(documents))


@pytest.mark.parametrize("claim", ["Is the Eiffel Tower in Paris?", "I think Paris is lovely."])
def test_a_question_or_opinion_is_not_checked_and_says_why(claim):
    install_sample_once()
    result = check(claim=claim)
    assert (result["label"], result["evidences"]) == ("not_enough_evidence", [])
    assert re.search("question|opinion", result["summary"])


def test_a_text_gets_a_result_for_each_claim_at_its_offsets():
    install_sample_once()
    text = f"What a trip! {FACT} Would you climb it? The Great Wall of China is in Peru."
    result = check(text=text)

    judged = {text[claim["start"] : claim["end"]]: claim["label"] for claim in result["claims"]}
    assert judged[FACT] == "supported"
    assert len(judged) == 2
    assert result["label"] == result["claims"][0]["label"]
    assert "question" in {sentence["kind"] for sentence in result["set_aside"]}


class Outage:
    def __init__(self, *sources):
        self.sources = sources

    def find(self, case):
        yield Haul(self.sources, outage="No provider answered.")


def test_an_outage_is_a_failure_unless_other_evidence_settles_the_claim(models):
    method = build_method(FAST, models)
    with pytest.raises(SearchUnavailableError, match="No provider answered"):
        check_claim(Statement(FACT), method=method, finders=[Outage()])
    settled = check_claim(
        Statement(FACT), method=method, finders=[Outage(SourceText("a", PASSAGE))]
    )
    assert settled.judgement.label == "supported"


AWKWARD = st.lists(
    st.sampled_from(
        ["e\u0301", "\r\n", "\U0001f5fc", "\x00", "  ", "\t", "\ufeff", ". ", "\u202e", "\n\n"]
    )
    | st.text(max_size=8),
    max_size=6,
).map("".join)


@property_settings(max_examples=15)
@given(before=AWKWARD, after=AWKWARD)
def test_every_quote_is_an_exact_span_of_its_snapshot(before, after):
    result = check(claim=FACT, documents=(Document(f"{before} {PASSAGE} {after}"),))
    assert result["evidences"]
    for evidence in result["evidences"]:
        snapshot = Snapshot.objects.get(public_id=evidence["snapshot"])
        assert snapshot.text[evidence["start"] : evidence["end"]] == evidence["quote"] != ""
        assert digest(snapshot.text) == evidence["snapshot_hash"]
    assert any("1889" in evidence["quote"] for evidence in result["evidences"])
