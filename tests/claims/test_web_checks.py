"""Whole checks against the imitation web, with the real models."""

import io
import json
from contextlib import suppress

import pytest
from django.core.management import call_command

from tests.support.web import Answer

pytestmark = [pytest.mark.django_db, pytest.mark.models]

CLAIM = "The Alby harbour was dredged to a depth of 9 metres in 2024."
STORY = (
    f"{CLAIM} Work went on through a wet spring, and people came down to the quay to watch it.\n\n"
    "We think that it was high time, and we hope to see more sails there when summer comes."
)


@pytest.fixture(autouse=True)
def _online(web):
    web.use("searxng", VERIFACT_SEARCH_SECONDS=30, VERIFACT_PAGE_SECONDS=30)


def verify(*arguments):
    output = io.StringIO()
    with suppress(SystemExit):
        call_command(
            "verify", *arguments, "--json", "--depth=fast", stdout=output, stderr=io.StringIO()
        )
    return json.loads(output.getvalue())


def test_the_deciding_sentence_is_found_at_the_end_of_a_long_page(web):
    filler = "\n\n".join(f"Item {n} on the agenda was the parking of bicycles." for n in range(300))
    deciding = "In 2024 the port dredged Alby harbour, which is now 9 metres deep."
    page = web.add_page("/minutes", f"{filler}\n\n{deciding}")
    result = verify(CLAIM)
    assert result["label"] == "supported"
    assert deciding in result["evidences"][0]["quote"]
    assert result["evidences"][0]["url"] == page.url


def test_an_article_and_its_copies_do_not_confirm_it(web):
    own, *_ = (web.add_page("/story", STORY, title="Harbour dredged", host=n) for n in (2, 3, 4))
    result = verify("--url", own.url)
    assert (result["claim"], result["label"]) == (CLAIM, "not_enough_evidence")


def test_an_outage_and_a_missing_article_are_errors_not_verdicts(web):
    web.searxng.answer = Answer(503)
    assert verify(CLAIM)["error"]["code"] == "search_unavailable"
    assert verify("--url", web.url("/gone", host=2))["error"]["code"] == "page_gone"
