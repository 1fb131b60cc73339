import io
import json
import re

import pytest
from django.core.management import call_command

from accounts.models import Actor, Channel
from claims.publishing import signing
from claims.publishing.auditing import audit_bundle
from claims.publishing.bundles import bundle_of, seal_of
from claims.publishing.models import SigningKey
from evidence.models import Snapshot
from tests.support.publishing import published
from tests.support.records import AGREEING, stored_verdict
from verifact.errors import UnreadableError

pytestmark = pytest.mark.django_db

MIXED = [
    *AGREEING,
    (
        "https://reprint.example/a",
        AGREEING[1][1] + " It was a fine day for all who came.",
        "supports",
    ),
    ("https://doubt.example/a", "The harbour bridge did not open until 1935.", "refutes"),
    ("https://theonion.com/a", "The harbour bridge has never opened at all.", "refutes"),
]


def problems_in(bundle):
    return audit_bundle(json.loads(json.dumps(bundle)), key=signing.public_key()).problems


def run_audit(path, *flags):
    output = io.StringIO()
    try:
        call_command("audit", path, *flags, stdout=output)
    except SystemExit:
        return False, output.getvalue()
    return True, output.getvalue()


def test_a_bundle_saved_by_javascript_still_holds():
    text = json.dumps(bundle_of(stored_verdict(evidence=MIXED)))
    resaved = re.sub(r"(?<=\d)\.0(?=[,}\]])", "", text)
    assert resaved != text
    assert problems_in(json.loads(resaved)) == ()


@pytest.mark.parametrize("with_snapshots", [False, True])
@pytest.mark.parametrize("evidence", [[], AGREEING, MIXED])
def test_an_untouched_bundle_recomputes_to_its_verdict(evidence, with_snapshots):
    verdict = stored_verdict(evidence=evidence)
    bundle = json.loads(json.dumps(bundle_of(verdict, with_snapshots=with_snapshots)))
    audit = audit_bundle(bundle, key=signing.public_key())
    assert (audit.problems, audit.notes) == ((), ())
    assert audit.recomputed.confidence == pytest.approx(verdict.confidence)


@pytest.mark.parametrize(
    ("part", "field", "value"),
    [
        ("claim", "text", "Another claim."),
        ("verdict", "label", "refuted"),
        ("citation 2", "quote", "Invented."),
        ("citation 1", "start", "nonsense"),
        ("models", "nli", {}),
    ],
)
def test_an_altered_part_is_named(part, field, value):
    bundle = bundle_of(stored_verdict())
    bundle["parts"][part] = bundle["parts"][part] | {field: value}
    assert f"The part {part!r} was altered." in problems_in(bundle)


def test_a_new_seal_does_not_hide_an_alteration():
    bundle = bundle_of(stored_verdict(), with_snapshots=True)
    name = next(name for name in bundle["parts"] if name.startswith("snapshot"))
    bundle["parts"][name] = "Rewritten."
    bundle["parts"]["verdict"]["label"] = "refuted"
    bundle["seal"] = seal_of(bundle["parts"])
    found = " ".join(problems_in(bundle))
    assert all(words in found for words in ("signature", "hash", "offsets", "does not follow"))


def test_another_desk_needs_the_published_key(tmp_path, client):
    path = tmp_path / "proof.json"
    path.write_text(json.dumps(bundle_of(stored_verdict())), encoding="utf-16")
    key = client.get("/signing-key.txt").text.strip()
    assert run_audit(path)[0]

    SigningKey.objects.all().delete()
    passed, output = run_audit(path)
    assert (passed, "Give --key" in output) == (False, True)
    assert run_audit(path, f"--key={key}")[0]


@pytest.mark.parametrize("content", ["", "[1]", '{"format": 1}', "[" * 100_000])
def test_what_is_not_a_bundle_is_refused(tmp_path, content):
    (tmp_path / "proof.json").write_text(content)
    with pytest.raises(UnreadableError, match=r"proof\.json"):
        run_audit(tmp_path / "proof.json")


def test_only_staff_get_the_snapshots(client, checker):
    address = f"/verdicts/{stored_verdict(actor=Actor(Channel.PAGE)).public_id}/proof.json"
    assert "More follows." not in client.get(address).text
    client.force_login(checker)
    assert "More follows." in client.get(address).text


def test_a_public_bundle_withholds_private_documents_that_were_not_cited(people, client):
    claim = stored_verdict().claim
    Snapshot.objects.all().redact(visibility="desk")
    publication = published(claim, body="One source [1].", **people)
    cited = publication.edition.citations[0]["quote"]

    response = client.get(f"{publication.get_absolute_url()}proof.json")

    for url, quote, _ in AGREEING:
        assert (quote in response.text) is (url in response.text) is (quote == cited)
    assert problems_in(response.json()) == ()
