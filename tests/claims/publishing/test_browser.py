from datetime import timedelta

import pytest
from django.utils import timezone

from claims.publishing.models import Publication
from claims.publishing.rechecks import recheck_due
from tests.support.accessibility import assert_accessible
from tests.support.desk import approved_revision
from tests.support.publishing import published
from tests.support.records import CLAIM, stored_verdict

pytestmark = pytest.mark.browser

STORY = (
    "The arch was built from both shores at once, and its two halves met high above the water"
    " after years of work by some fourteen hundred people. Ferries had carried all the traffic"
    " until then, and many of them were sold when the road was ready. More follows."
)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


@pytest.mark.models
def test_from_publishing_through_an_appeal_to_a_correction(
    open_page, sign_in, people, editor, outsider, web
):
    web.use()
    record = web.add_page("/minutes", f"The harbour bridge opened in 1933, not in 1932.\n\n{STORY}")
    claim = approved_revision(rating="True", headline="It opened in 1932", **people).claim
    desk = sign_in(editor)
    desk.goto(f"/desk/claims/{claim.public_id}/")
    desk.get_by_role("link", name="Preview and publish").click()
    press(desk, "Publish")
    desk.wait_for_url("**/fact-checks/*/")
    address = desk.url
    assert_accessible(desk)

    reader = open_page(java_script_enabled=False)
    reader.goto("/fact-checks/?q=bridge")
    reader.get_by_role("link", name="It opened in 1932").click()
    reader.get_by_text("Appeal, or send us a source").click()
    reader.get_by_label("What should we know?").fill("The minutes say 1933.")
    reader.get_by_label("A link to evidence").fill(record.url)
    press(reader, "Send an appeal")
    reader.get_by_role("heading", name="Waiting for the desk").wait_for()

    second = sign_in(outsider)
    second.get_by_role("link", name="Feedback").click()
    second.get_by_role("link", name=CLAIM).click()
    press(second, "Add as evidence")
    second.get_by_text("In evidence").wait_for()
    assert "not in 1932" in second.content()
    second.get_by_label("Answer, for the sender").fill("You are right.")
    press(second, "Uphold")
    second.get_by_text("Appeal: upheld").wait_for()

    approved_revision(claim, rating="False", headline="It opened in 1933", **people)
    second.reload()
    second.get_by_role("link", name="Preview and publish").click()
    second.get_by_label("Correction: we were wrong").check()
    second.get_by_label("Note to readers").fill("A reader sent us the minutes.")
    press(second, "Publish")
    second.wait_for_url(address)

    reader.reload()
    assert "Your appeal was upheld" in reader.content()
    reader.get_by_role("link", name="Read the fact check").click()
    assert reader.locator(".ruling-word").inner_text() == "False"
    assert "The earlier rating was “True”" in reader.content()


def test_an_edit_to_a_cited_page_brings_the_check_back(sign_in, people, editor, web):
    quote = "Traffic first crossed the harbour bridge in March 1932."
    web.use()
    source = web.add_page("/bridge", f"{quote}\n\n{STORY}")
    claim = stored_verdict(evidence=[(source.url, quote, "supports")]).claim
    publication = published(claim, rating="True", body="It did [1].", **people)
    page = sign_in(editor)
    assert CLAIM not in page.content()

    source.write(f"{quote.replace('1932', '1941')}\n\n{STORY}")
    Publication.objects.update(pages_checked_at=timezone.now() - timedelta(days=8))
    recheck_due()

    page.reload()
    page.get_by_role("link", name=CLAIM).click()
    banner = page.locator("section", has_text="The public page has not changed").inner_text()
    assert banner.index("March 1932") < banner.index("March 1941")
    assert_accessible(page)
    page.goto(publication.get_absolute_url())
    assert page.locator(".ruling-word").inner_text() == "True"
