import io
import json

import pytest
from django.core.management import call_command

from claims.jobs import runner
from claims.models import Check, Verdict
from verifact.errors import InvalidInputError
from verifact.files.writing import write_xlsx

pytestmark = pytest.mark.django_db

EVIDENCE = [
    {"text": "Oslo is the capital and largest city of Norway.", "url": "https://atlas.example/"}
]
CLAIMS = ["Oslo is the capital of Norway.", "Bergen is the capital of Norway."]
ROWS = [{"id": number, "claim": claim, "evidence": EVIDENCE} for number, claim in enumerate(CLAIMS)]


def verify(*arguments):
    output, status = io.StringIO(), 0
    try:
        call_command(
            "verify", *map(str, arguments), "--depth=fast", stdout=output, stderr=io.StringIO()
        )
    except SystemExit as stop:
        status = stop.code
    return status, output.getvalue()


def verify_batch(path):
    status, output = verify("--batch", path, "--json")
    return status, [json.loads(line) for line in output.splitlines()]


def write_lines(path, *rows):
    path.write_text("\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows))
    return path


@pytest.mark.models
def test_a_bad_row_is_reported_by_number_and_the_others_are_checked(tmp_path):
    long_row = {"id": "long", "claim": "a" * 3000}
    path = write_lines(tmp_path / "claims.jsonl", ROWS[0], "{broken", long_row, ROWS[1])

    status, results = verify_batch(path)

    assert status == 1
    assert [r.get("label") for r in results] == ["supported", None, None, "refuted"]
    assert [results[place]["id"] for place in (0, 2, 3)] == [0, "long", 1]
    assert [r["error"]["message"][:6] for r in results[1:3]] == ["Row 2:", "Row 3:"]


@pytest.mark.models
def test_a_spreadsheet_gives_the_same_verdicts(tmp_path):
    cells = [[claim, json.dumps(EVIDENCE)] for claim in CLAIMS]
    write_xlsx(tmp_path / "claims.xlsx", ["Claim", "Evidence"], cells)
    status, results = verify_batch(tmp_path / "claims.xlsx")
    assert (status, [result["label"] for result in results]) == (0, ["supported", "refuted"])


@pytest.mark.models
def test_an_interrupted_batch_resumes_and_a_finished_one_starts_afresh(tmp_path, monkeypatch):
    path = write_lines(tmp_path / "claims.jsonl", *ROWS)
    check_claim = runner.check_claim

    def interrupt_at_the_second(statement, **stages):
        if statement.text == CLAIMS[1]:
            raise KeyboardInterrupt
        return check_claim(statement, **stages)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(runner, "check_claim", interrupt_at_the_second)
        verify_batch(path)
    assert not Check.objects.filter(status__in=Check.OPEN).exists()

    assert [result["label"] for result in verify_batch(path)[1]] == ["supported", "refuted"]
    assert Verdict.objects.count() == 2
    verify_batch(path)
    assert Verdict.objects.count() == 4


@pytest.mark.models
def test_readable_output_keeps_markup_as_text(tmp_path):
    row = {**ROWS[0], "claim": "[bold]Oslo[/bold] is the capital of Norway.\x1b[2J"}
    status, output = verify("--batch", write_lines(tmp_path / "claims.jsonl", row))
    assert status == 0
    assert "[bold]Oslo[/bold]" in output
    assert "% confidence" in output
    assert "\x1b" not in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([" "], "nothing to check"),
        (["Water is wet.", "--max-results=11"], "from 1 to 10"),
        (["Water is wet.", "--date=01/02/2024"], "01/02/2024"),
        (["--batch=absent.csv"], "absent.csv"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(InvalidInputError, match=cause):
        verify(*arguments)


@pytest.mark.models
def test_a_files_main_claim_is_the_one_in_its_title(tmp_path):
    (path := tmp_path / "story.md").write_text(
        "---\ntitle: The year Hopper joined the Navy\n---\n"
        "The museum sold 40,000 tickets in 2019. Grace Hopper joined the Navy in 1943."
    )
    _, output = verify("--file", path, "--max-claims=1", "--json")
    assert json.loads(output)["claim"] == "Grace Hopper joined the Navy in 1943."
