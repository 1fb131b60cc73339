import pytest
from playwright.sync_api import expect

from claims.editorial import signoff
from claims.jobs.waiting import run_now
from claims.models import Check, Claim
from evidence.library.sample import install_sample_once
from tests.support.accessibility import assert_accessible
from tests.support.desk import READER, sample_everything, submitted_revision, ticket_of
from tests.support.records import AGREEING, stored_verdict

pytestmark = pytest.mark.browser

expect.set_options(timeout=60_000)

DISPUTED = [*AGREEING, ("https://other.example/", "The bridge was shut until 1941.", "refutes")]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.models
def test_from_intake_through_an_override_to_approval(open_page, sign_in, checker, editor):
    install_sample_once()
    text, reader = "The Eiffel Tower was completed in 1889.", open_page()
    reader.goto("/")
    reader.get_by_label("A claim, an article or a link").fill(text)
    press(reader, "Check")
    reader.wait_for_url("**/checks/*/")
    reader.close()

    page = sign_in(checker)
    page.get_by_role("link", name=text).click()
    expect(page.locator("#suggestion")).to_contain_text("Checking…")
    run_now(Check.objects.get())
    expect(page.locator("#suggestion .word")).to_have_text("LIKELY TRUE")
    page.get_by_label("Headline").fill("The tower was not quite finished")
    page.locator("#body").fill("Its lifts carried 40,000 people only later")
    press(page, "Cite passage 1")
    press(page, "Cite passage 2")
    page.get_by_label("Misleading", exact=True).check()
    expect(page.locator("#draft-status")).to_have_text("Draft kept")
    page.reload()
    expect(page.locator("#body")).to_have_value("Its lifts carried 40,000 people only later [1][2]")
    press(page, "Send for approval")
    expect(page.locator("#sign-off")).to_contain_text("overrides the suggestion, LIKELY TRUE")
    page.get_by_label("Why you override").fill("The sources speak of the structure alone.")
    page.get_by_label("Why that is enough").evaluate(
        "field => field.closest('details').open = true"
    )
    page.get_by_label("Why that is enough").fill("The library has no more.")
    press(page, "Send for approval")
    expect(page.locator("#rows")).to_contain_text("Awaiting approval")

    page = sign_in(editor)
    page.get_by_role("link", name="To approve").click()
    page.get_by_role("link", name=text).click()
    expect(page.locator("#sign-off")).to_contain_text("The sources speak of the structure alone.")
    page.get_by_label("“40,000").check()
    press(page, "Approve revision 2")
    expect(page.locator("#sign-off")).to_contain_text("Approved by editor")
    revision = signoff.approved_revision(Claim.objects.get())
    assert (revision.author, revision.approved_by) == (checker, editor)
    assert (revision.rating.name, revision.verdict.label) == ("Misleading", "supported")


def test_working_by_keyboard_and_in_place(sign_in, checker):
    first, second = (
        stored_verdict(f"The {name} opened in 1932.").claim for name in ("pier", "dock")
    )
    page = sign_in(checker)
    with page.expect_navigation():
        page.keyboard.type("jja")
    assert (ticket_of(first).assignee, ticket_of(second).assignee) == (None, checker)
    page.keyboard.type("j")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.keyboard.type("wStill typing")

    for number in (1, 2):
        page.get_by_label(f"Relabel passage {number}").select_option("refutes")
        expect(page.locator(f"#refutes #passage-{number}")).to_be_visible()
    expect(page.locator("#suggestion .word")).to_have_text("LIKELY FALSE")
    page.get_by_label("Exclude passage 1").click()
    page.get_by_label("Why passage 1 is excluded").fill("Another bridge.")
    page.keyboard.press("Enter")
    expect(page.locator("#excluded")).to_contain_text("Another bridge.")
    expect(page.get_by_label("Headline")).to_have_value("Still typing")

    page.locator("#passage-2 mark").click()
    expect(page.locator("#viewer #quote")).to_have_text(
        page.locator("#passage-2 mark").inner_text()
    )
    page.keyboard.press("Escape")
    page.keyboard.type("d")
    page.get_by_role("dialog").get_by_label("Reason").select_option("other")
    press(page, "Decline and go on")
    expect(page.get_by_role("dialog")).to_contain_text("The explanation is missing.")
    page.get_by_label("Explanation").fill("Nobody believes it.")
    press(page, "Decline and go on")
    expect(page.get_by_role("heading", level=1)).to_have_text(second.text)


def test_no_page_has_a_serious_accessibility_fault(sign_in, checker, desk_admin):
    claim = stored_verdict(evidence=DISPUTED, speaker="The port office").claim
    submitted_revision(claim, author=checker, override_reason="Two to one.", body="See [1][2][3].")
    sample_everything()
    hidden = stored_verdict("The harbour bridge opened in 1923.", actor=READER).claim
    review, page = f"claims/{claim.public_id}/", sign_in(desk_admin)
    for address in ["controls/", "audit/", f"{review}revisions/", f"claims/{hidden.public_id}/"]:
        page.goto(f"/desk/{address}")
        assert_accessible(page)
    page.keyboard.type("e")
    assert_accessible(page)
    for scheme, width in (("light", 1400), ("dark", 390)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 900})
        for address in ("", review):
            page.goto(f"/desk/{address}")
            assert_accessible(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
