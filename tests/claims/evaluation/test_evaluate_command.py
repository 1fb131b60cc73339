import io
import json

import pytest
from django.core.management import call_command

from claims.evaluation import runs
from verifact.errors import InvalidInputError

pytestmark = pytest.mark.django_db

OSLO = [{"text": "Oslo is the capital and largest city of Norway."}]
BEES = [{"text": "Honey bees make honey from the nectar of flowers."}]
ROWS = [
    {"id": "a", "claim": "Oslo is the capital of Norway.", "label": "supported", "evidence": OSLO},
    {"id": "b", "claim": "Bees make honey.", "label": "LIKELY TRUE", "evidence": BEES},
    {"id": "c", "claim": "Tea is hot.", "label": "true", "evidence": [], "peers": {"x": "true"}},
]


@pytest.fixture(autouse=True)
def _own_cache(settings, tmp_path):
    settings.VERIFACT_HOME = tmp_path


@pytest.fixture
def rows(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, ROWS)))
    return path


def evaluate(*arguments):
    output = io.StringIO()
    call_command(
        "evaluate", *map(str, arguments), "--depth=fast", stdout=output, stderr=io.StringIO()
    )
    return output.getvalue()


def reports(*arguments):
    return [json.loads(line) for line in evaluate(*arguments, "--json").splitlines()]


@pytest.mark.models
def test_compares_methods_ablations_and_peers(rows, tmp_path):
    flags = ["--method=reference", "--method=default", "--without=cues", "--errors", "--pooled"]
    report, pooled = reports(rows, *flags)
    assert (report["method"], report["accuracy"], pooled["claims"]) == ("reference", 2 / 3, 3)
    assert [c["method"] for c in report["comparisons"]] == ["default", "default without cues"]
    assert report["peers"][0]["mcnemar"]["only_second_right"] == 1
    assert [(e["id"], e["predicted"]) for e in report["errors"]] == [("c", "not_enough_evidence")]
    assert report["models"]["nli"]["revision"]
    assert len((tmp_path / "evaluation" / "runs.jsonl").read_text().splitlines()) == 2

    shown = evaluate(rows, *flags, "--plots", tmp_path / "plots")
    assert "Labelled true, called unverified: 1" in shown
    assert (tmp_path / "plots" / "rows.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.models
def test_an_interrupted_run_resumes(rows, monkeypatch, tmp_path):
    check_claim = runs.check_claim

    def stop_at_the_second(statement, **stages):
        if statement.text == ROWS[1]["claim"]:
            raise KeyboardInterrupt
        return check_claim(statement, **stages)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(runs, "check_claim", stop_at_the_second)
        reports(rows, "--method=reference")
    (resumed,), (repeated,) = (reports(rows, "--method=reference") for _ in range(2))
    assert (resumed["claims_read"], repeated["claims_read"]) == (2, 0)
    assert resumed["reliability"] == repeated["reliability"]

    next((tmp_path / "evaluation" / "cache").iterdir()).write_text("{broken")
    assert reports(rows, "--method=reference")[0]["claims_read"] == 1
    assert reports(rows, "--method=reference", "--fresh")[0]["claims_read"] == 3


@pytest.mark.models
@pytest.mark.parametrize("swap", ["random", "nearest"])
def test_swapped_evidence_should_leave_every_claim_unverified(rows, swap):
    (report,) = reports(rows, f"--swap={swap}", "--limit=2")
    assert report["per_class"]["not_enough_evidence"]["claims"] == report["claims"] == 2
    assert report["unverified"] == 1


def test_bad_rows_are_named_and_the_rest_are_scored(tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text(
        "Claim;Verdict;Evidence\nTea is hot.;Unverified;[]\nIce is cold.;maybe;[]\n;true;[]"
    )
    (report,) = reports(path, "--method=reference")
    assert (report["claims"], report["accuracy"]) == (1, 1)
    assert [problem[:12] for problem in report["skipped_rows"]] == ["Row 3: label", "Row 4: claim"]


@pytest.mark.parametrize(
    ("flag", "message"),
    [("--limit=0", "--limit must be 1"), ("--seed=-1", "--seed must be"), ("--without=x", "cues")],
)
def test_a_bad_flag_is_refused(rows, flag, message):
    with pytest.raises(InvalidInputError, match=message):
        evaluate(rows, flag)
