import unicodedata

import pytest

from accounts.models import OPERATOR
from claims.jobs.waiting import run_now
from claims.sent import Sent
from claims.services.results import check_result
from claims.services.submissions import submit
from sources.types import Document

pytestmark = [pytest.mark.models, pytest.mark.django_db]

BRIDGE = "Sau bốn năm thi công, cầu Long Biên ở Hà Nội được khánh thành vào năm 1902."
MARKET = "The fish market by the quay opens early, and most stalls are empty by noon. "
ARTICLE = f"{MARKET * 9}Stockholm has been the capital of Sweden for centuries. {MARKET}"


def check(claim, evidence):
    sent = Sent(claim=claim, documents=(Document(evidence),))
    run = submit(actor=OPERATOR, sent=sent)
    run_now(run)
    run.refresh_from_db()
    return check_result(run)


@pytest.mark.parametrize(
    ("claim", "evidence", "label", "words"),
    [
        ("Cầu Long Biên khánh thành năm 1902.", BRIDGE, "supported", "có khả năng đúng"),
        (
            unicodedata.normalize("NFD", "Cầu Long Biên khánh thành năm 1925."),
            BRIDGE,
            "refuted",
            "có khả năng sai",
        ),
        ("Phở là món ăn có nguồn gốc từ Nam Định.", BRIDGE, "not_enough_evidence", "bằng chứng"),
        ("Stockholm är huvudstad i Sverige.", ARTICLE, "supported", "troligen sant"),
        (
            "Öresundsbron invigdes år 1990.",
            "Öresundsbron mellan Malmö och Köpenhamn invigdes i juli år 2000.",
            "refuted",
            "troligen falskt",
        ),
        ("The Long Bien bridge in Hanoi opened in 1902.", BRIDGE, "supported", "likely true"),
        (
            "Cầu Rồng ở Đà Nẵng được khánh thành năm 2013.",
            "Öresundsbron mellan Malmö och Köpenhamn invigdes i juli år 2000.",
            "not_enough_evidence",
            "bằng chứng",
        ),
    ],
    ids=["vi", "decomposed", "unrelated", "sv-on-en", "sv", "en-on-vi", "another-bridge"],
)
def test_claims_are_decided_and_summarised_in_their_language(claim, evidence, label, words):
    result = check(claim, evidence)

    assert result["label"] == label
    assert words in result["summary"]
    assert all(cited["quote"] in evidence for cited in result["evidences"])
