import json
from datetime import date
from io import StringIO
from itertools import groupby

import pytest
from django.core.management import call_command

from claims.detection import detect_claims
from claims.options import MAX_TEXT_CHARACTERS
from verifact.errors import TooLargeError
from verifact.nlp.models import Models

ARTICLE = """Good evening, and thanks for joining us.

Grace Hopper was born in New York in 1906. She joined the Navy in 1943, and she retired in 1986.
Isn't that something? Her story is wonderful. Computers will probably vanish someday.
Share this with a friend. The museum sold 40,000 tickets last year."""


def test_a_text_past_the_limit_is_refused_before_any_model_loads():
    models = Models()
    with pytest.raises(TooLargeError, match="200,000"):
        detect_claims("a" * (MAX_TEXT_CHARACTERS + 1), models=models)
    assert not models.embedder.is_loaded


@pytest.mark.parametrize("text", ["", " \n", "```\nx = 1\n```", "12345 ---"])
def test_a_text_without_prose_has_no_claims(text):
    detection = detect_claims(text, models=Models())
    assert (detection.claims, detection.set_aside) == ((), ())


@pytest.mark.models
def test_claims_stand_alone_and_the_rest_is_set_aside(models):
    detection = detect_claims(ARTICLE, models=models, claim_date=date(2024, 5, 1))

    assert [claim.text for claim in sorted(detection.claims, key=lambda c: (c.start, c.text))] == [
        "Grace Hopper was born in New York in 1906.",
        "Grace Hopper joined the Navy in 1943.",
        "Grace Hopper retired in 1986.",
        "The museum sold 40,000 tickets in 2023.",
    ]
    assert all(ARTICLE[c.start : c.end] == c.wording for c in detection.claims)
    first = detection.claims[0]
    assert (first.type, first.before, first.after) == (
        "statistical",
        "Share this with a friend.",
        "",
    )
    kinds = [kind for kind, _ in groupby(each.kind for each in detection.set_aside)]
    assert kinds == ["no_claim", "question", "opinion", "prediction", "command"]


@pytest.mark.models
def test_an_articles_main_claim_is_the_one_in_its_title(models):
    detection = detect_claims(ARTICLE, models=models, title="The year Hopper joined the Navy")
    assert detection.claims[0].text == "Grace Hopper joined the Navy in 1943."


@pytest.mark.models
@pytest.mark.parametrize(
    ("language", "talk", "claim"),
    [
        ("sv", "Hej och välkomna hit. Jag älskar sommaren.", "Arbetslösheten steg till 8 procent."),
        ("vi", "Xin chào các bạn. Tôi rất thích mùa thu.", "Việt Nam xuất khẩu 8 triệu tấn gạo."),
    ],
)
def test_swedish_and_vietnamese(models, language, talk, claim):
    detection = detect_claims(f"{talk} {claim}", models=models)
    assert (detection.language, detection.warnings) == (language, ())
    assert [each.text for each in detection.claims] == [claim]


@pytest.mark.models
def test_another_embedder_falls_back_to_wording_and_says_so():
    models = Models({"VERIFACT_EMBEDDING_MODEL": "cross-encoder/ms-marco-MiniLM-L6-v2"})
    detection = detect_claims("Thank you. Taxes rose 12 percent in 2019.", models=models)
    assert [claim.text for claim in detection.claims] == ["Taxes rose 12 percent in 2019."]
    assert "train-detector" in detection.warnings[0]


@pytest.mark.models
def test_the_floors_hold(models, shared_data):
    from benchmarks import detection as benchmark

    assert benchmark.answers(shared_data, models)["found, of 131 factual sentences"] >= 0.8
    assert benchmark.debates(shared_data, models)["F1"] >= 0.88


@pytest.mark.models
@pytest.mark.django_db
def test_a_batch_keeps_ids_and_offsets_and_survives_bad_rows(tmp_path):
    text = "  Hello there.\r\nThe Nile is 6,650 km long."
    rows = [
        {"id": 7, "text": text},
        {"id": "big", "text": "a" * 200_001},
        {"id": "c", "text": "Hi!"},
    ]
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    out = StringIO()

    with pytest.raises(SystemExit):
        call_command("detect", "--batch", path, "--json", stdout=out)

    good, big, empty = map(json.loads, out.getvalue().splitlines())
    [claim] = good["claims"]
    assert (good["id"], claim["type"]) == (7, "statistical")
    assert text[claim["start"] : claim["end"]] == claim["text"] == "The Nile is 6,650 km long."
    assert (big["id"], big["error"]["code"]) == ("big", "too_large")
    assert (empty["id"], empty["claims"]) == ("c", [])
