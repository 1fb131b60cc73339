import copy
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from drf_spectacular.renderers import OpenApiYamlRenderer
from drf_spectacular.validation import validate_schema

from claims.api.schema import document
from tests.support.accessibility import assert_accessible
from tests.support.compatibility import breaking_changes

COMMITTED = Path(__file__).parents[3] / "docs" / "openapi.yaml"
UPDATE = "VERIFACT_UPDATE_OPENAPI"


@pytest.fixture(scope="module")
def current():
    return json.loads(json.dumps(document()))


def test_the_document_is_valid_and_breaks_nothing_in_the_committed_one(current):
    validate_schema(current)
    committed = yaml.safe_load(COMMITTED.read_text("utf-8"))
    assert list(breaking_changes(committed, current)) == []
    if os.environ.get(UPDATE):
        COMMITTED.write_bytes(OpenApiYamlRenderer().render(current))
    else:
        assert committed == current, f"Run this test with {UPDATE}=1 to record what was added."


@pytest.mark.parametrize(
    ("shape", "change", "complaint"),
    [
        ("Evidence", lambda s: s["properties"].pop("quote"), "quote is gone"),
        ("Evidence", lambda s: s["required"].remove("url"), "url is no longer promised"),
        ("Score", lambda s: s["properties"]["badge"]["enum"].pop(), "badge lost a value"),
        ("Change", lambda s: s["properties"]["id"].update(type=["string", "null"]), "changed type"),
        ("CheckInput", lambda s: s.update(required=["speaker"]), "speaker is now required"),
        ("CheckInput", lambda s: s["properties"]["claim"].update(maxLength=9), "tighter limit"),
        ("CheckInput", lambda s: s["properties"]["depth"].update(default="fast"), "its default"),
        ("CheckInput", lambda s: s["properties"].update(extra={"type": "string"}), None),
        ("Check", lambda s: s["properties"]["stage"]["enum"].append("new"), None),
    ],
)
def test_breaking_changes_are_told_from_additions(current, shape, change, complaint):
    changed = copy.deepcopy(current)
    change(changed["components"]["schemas"][shape])
    found = list(breaking_changes(current, changed))
    assert bool(found) == bool(complaint)
    assert all(complaint in line for line in found)


def test_each_example_works(sandbox, current):
    examples = [
        (path, example["value"])
        for path, methods in current["paths"].items()
        for content in methods.get("post", {}).get("requestBody", {}).get("content", {}).values()
        for example in content["examples"].values()
        if "claim_id" not in example["value"]
    ]
    assert len(examples) >= 5
    assert [path for path, body in examples if sandbox.post(path, body).status_code > 202] == []


@pytest.mark.browser
def test_the_reference_page_shows_every_operation(page, current):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto("/api/v1/docs")
    assert page.locator("pre").count() == sum(map(len, current["paths"].values()))
    targets = page.eval_on_selector_all("a[href^='#']", "links => links.map(a => a.hash.slice(1))")
    assert set(targets) <= set(page.eval_on_selector_all("[id]", "all => all.map(e => e.id)"))
    assert page.locator("html").evaluate("root => root.scrollWidth") <= 390
    assert_accessible(page)


def test_schemathesis_finds_no_fault(live_server, caller_for, partner, tmp_path):
    api = caller_for(partner, is_test=True, requests_per_minute=10**6, checks_per_day=10**6)
    webhook = api.post("/api/v1/webhooks", {"url": "https://news.example/hook"}).json()
    batch = api.post("/api/v1/batches", {"answers": [{"text": "test:conflicting"}]}).json()
    claim = api.results("checks")[0]["claims"][0]
    api.results("changes")
    said = api.post("/api/v1/feedback", {"claim_id": claim["id"], "kind": "agree"}).json()
    known = {
        "feedback": said["id"],
        "batches": batch["id"],
        "checks": batch["checks"][0]["id"],
        "claims": claim["id"],
        "verdicts": claim["verdict"]["id"],
        "webhooks": webhook["id"],
        "deliveries": api.ids(f"webhooks/{webhook['id']}/deliveries")[0],
    }
    (tmp_path / "schemathesis.toml").write_text(
        "".join(
            f'[[operations]]\ninclude-name-regex = "^(GET|POST|PATCH) /api/v1/{name}/"\n'
            f'parameters = {{ "path.id" = "{public_id}" }}\n'
            for name, public_id in known.items()
        )
    )
    checks = "status_code_conformance,content_type_conformance,response_schema_conformance"
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run"),
            f"{live_server.url}/api/v1/openapi.json",
            f"--header=Authorization: Bearer {api.secret}",
            f"--checks=not_a_server_error,{checks}",
            f"--phases={os.environ.get('VERIFACT_FUZZ_PHASES', 'examples,fuzzing')}",
            f"--max-examples={os.environ.get('VERIFACT_FUZZ_EXAMPLES', '15')}",
            # It would load the models, and takes no input.
            "--exclude-operation-id=warm_up",
            *("--seed=1", "--request-timeout=120", "--suppress-health-check=all", "--no-color"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(run.stdout)
    assert run.returncode == 0, run.stderr
