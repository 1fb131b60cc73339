import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from claims.editorial.blind import decide_blind
from claims.editorial.models import Rating, Ticket
from claims.evaluation.examples import read_examples
from claims.insight import figures
from claims.models import Event
from sources.models import ListedRating, Publisher, Tier
from tests.support.accessibility import assert_accessible
from tests.support.desk import acting, approved_revision
from tests.support.records import AGREEING, stored_verdict

pytestmark = pytest.mark.django_db


@pytest.fixture
def admin(client, desk_admin):
    client.force_login(desk_admin)
    return client


@pytest.mark.browser
def test_an_admin_changes_a_tier_through_its_preview(sign_in, desk_admin):
    page = sign_in(desk_admin)
    verdict = stored_verdict(evidence=AGREEING[:1])
    page.goto(reverse("governance:sources"))
    assert_accessible(page)

    page.get_by_role("link", name="Wire service or fact-checker").click()
    page.get_by_label("Weight").fill("0")
    page.get_by_role("button", name="Preview the change").click()
    row = page.get_by_role("row", name=verdict.claim.text).inner_text()
    assert row.index("LIKELY TRUE") < row.index("UNVERIFIED")
    assert Tier.objects.get(slug="top").weight == 1.5
    assert_accessible(page)

    page.get_by_role("button", name="Save the change").click()
    page.get_by_role("link", name="Wire service or fact-checker").click()
    assert page.get_by_text("weight: 1.5 → 0.0").is_visible()
    assert verdict.citations.get().credibility["weight"] == 1.5
    page.goto(reverse("governance:insight"))
    assert_accessible(page)


def test_only_the_values_that_were_previewed_are_saved(admin, desk_admin):
    stored_verdict(evidence=AGREEING[1:])
    address = reverse("governance:new-publisher")
    form = {"name": "H", "pattern": "www.History.example", "reason": "Jokes.", "flags": ["satire"]}
    form["tier"] = Tier.objects.get(slug="ordinary").pk

    preview = admin.post(address, form).context
    assert preview["impact"].changed_labels == 1
    form["previewed"] = preview["previewed"]
    admin.post(address, form | {"pattern": "other.example"})
    assert not Publisher.objects.filter(name="H").exists()

    admin.post(address, form)
    saved = Publisher.objects.get(name="H")
    assert (saved.pattern, saved.origin, saved.approved_by) == (
        "history.example",
        "editor",
        desk_admin,
    )

    address = reverse("governance:publisher", args=[saved.public_id]) + "?remove"
    form["previewed"] = admin.post(address, form).context["previewed"]
    admin.post(address, form)
    assert not Publisher.objects.filter(name="H").exists()


def test_a_tier_in_use_cannot_be_removed(admin):
    response = admin.post(reverse("governance:tier", args=["unrated"]), {"remove": ""})
    assert response.status_code == 409


def test_a_list_is_previewed_imported_explained_and_removed(admin):
    upload = SimpleUploadedFile("Study.csv", b"domain,pc1\nbad.example,0.1\n")
    preview = admin.post(reverse("governance:import"), {"file": upload}).context["previewed"]
    assert not ListedRating.objects.exists()

    admin.post(reverse("governance:save-import"), {"previewed": preview})
    assert (
        "Study scores it 0.10"
        in admin.get(reverse("governance:look-up"), {"url": "bad.example"}).text
    )

    admin.post(reverse("governance:remove-list"), {"name": "Study", "previewed": ""})
    assert not ListedRating.objects.exists()


def test_the_list_of_publishers_makes_a_constant_number_of_queries(
    admin, django_assert_max_num_queries
):
    with django_assert_max_num_queries(10):
        assert len(admin.get(reverse("governance:sources")).context["page"]) == 50


def test_figures_come_from_the_desks_decisions(admin, checker, editor):
    overridden = approved_revision(author=checker, approver=editor, rating="False").claim
    Event.objects.create(kind="published", claim=overridden)
    hidden = stored_verdict("The harbour bridge was opened in the year 1932.").claim
    Ticket.objects.filter(claim=hidden).update(is_blind=True)
    decide_blind(actor=acting(checker), claim=hidden, rating=Rating.objects.get(name="True"))

    shown = admin.get(reverse("governance:insight")).context["headlines"]

    assert {figure.label: (figure.text, figure.cases) for figure in shown}.items() >= {
        "Open claims": ("2", 2),
        "Median time to publish": ("0.0 h", 1),
        "Overridden": ("100%", 1),
        "Changed after publishing": ("0%", 1),
    }.items()
    assert [(band.value, band.cases) for band in figures.blind_agreement() if band.cases] == [
        (1, 1)
    ]


def test_evaluate_reads_the_export(checker, editor, tmp_path):
    claim = approved_revision(author=checker, approver=editor, rating="False").claim
    stored_verdict("Another bridge opened in 1932.")
    with (tmp_path / "claims.jsonl").open("w") as file:
        call_command("export", "--splits", stdout=file)

    (example,) = read_examples(tmp_path / "claims.jsonl").examples

    assert (example.id, example.label, len(example.documents)) == (claim.public_id, "refuted", 2)
    assert json.loads((tmp_path / "claims.jsonl").read_text())["split"] in {
        "train",
        "validation",
        "test",
    }


def test_the_csv_export_is_safe_in_a_spreadsheet_and_keeps_blind_suggestions_hidden(admin):
    stored_verdict("=HYPERLINK(the bridge opened in 1932)")
    Ticket.objects.update(is_blind=True)
    response = admin.get(reverse("governance:export"), {"as_csv": "", "undecided": ""})
    (row,) = csv.DictReader(io.StringIO(b"".join(response).decode("utf-8-sig")))
    assert (row["claim"][:2], row["suggestion"]) == ("'=", "")
