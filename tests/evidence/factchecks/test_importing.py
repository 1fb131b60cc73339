import io
import json
import tracemalloc

import pytest
from django.urls import reverse

from evidence.factchecks.files import read_reviews
from evidence.factchecks.models import FactCheck
from evidence.factchecks.store import PUBLIC_COLLECTION
from evidence.index import service as index
from tests.support.fact_checks import claim_review, import_rows, import_text, script
from verifact.errors import InvalidInputError

pytestmark = pytest.mark.django_db

CLAIM, URL = "Café prices doubled in Köln", "https://checks.example/cafe"
REVIEW = claim_review(CLAIM, url=URL)
FEED = {"@type": "DataFeed", "dataFeedElement": [{"item": None}, {"item": [REVIEW]}, {}]}
GOOGLE = {"text": CLAIM, "claimReview": [{"url": URL, "textualRating": "False"}]}
FORMS = {
    "feed": json.dumps(FEED, indent=1),
    "large feed": json.dumps({**FEED, "description": "x" * 300_000}),
    "json-ld": json.dumps(REVIEW),
    "json-ld with a stray comma": json.dumps(REVIEW, indent=1)[:-2] + ",\n}",
    "array": json.dumps([REVIEW]),
    "lines": f"{json.dumps(REVIEW)}\n{json.dumps(REVIEW)}\n",
    "lines with old mac ends": f"{json.dumps(REVIEW)}\r" * 2,
    "fenced lines": f"```json\n// saved\n{json.dumps(REVIEW)}\n{json.dumps(REVIEW)}\n```",
    "fenced feed": f"```json\n{json.dumps(FEED, indent=1)}\n```\n",
    "google": json.dumps({"claims": [GOOGLE]}),
    "page": f'<html><link rel="canonical" href="{URL}">{script(claim_review(CLAIM))}',
    "csv": f"Claim;Verdict;Link\n{CLAIM};False;{URL}\n",
    "rows": json.dumps({"claim": CLAIM, "rating": False, "url": URL}),
}


def stored():
    return list(FactCheck.objects.order_by("pk").values_list("claim", "rating", "url"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_check_and_only_once(form, encoding):
    first, second = import_text(FORMS[form], encoding), import_text(FORMS[form], encoding)

    assert stored() == [(CLAIM, "False", URL)]
    assert (first.added, second.added, second.updated) == (1, 0, 0)
    assert index.count(PUBLIC_COLLECTION) == 1


def test_a_correction_replaces_the_rating_and_an_older_copy_does_not():
    row = {"id": 7, "claim": CLAIM, "url": URL}
    import_rows({**row, "rating": "True", "published": "2020-01-01"})

    assert import_rows({**row, "rating": "False", "published": "2020-02-01"}).updated == 1
    assert import_rows({**row, "rating": "True", "published": "2020-01-01"}).unchanged == 1
    assert stored() == [(CLAIM, "False", URL)]


def test_two_files_may_use_the_same_ids():
    import_rows({"id": 1, "claim": "The first claim"})
    import_rows({"id": 1, "claim": "Another claim"})
    assert len(stored()) == 2


def test_bad_rows_are_named_and_the_rest_are_kept():
    report = import_rows(
        {"claim": ""},
        {"claim": "Kept", "rating": "Bananas"},
        {"claim": "x" * 5_001},
        {"claim": "Linked", "url": "javascript:alert(1)"},
    )
    assert (report.added, report.skipped, report.unknown_ratings) == (1, 3, 1)
    assert [problem[:12] for problem in report.problems] == [
        *("Row 1: claim", "Row 3: claim", "Row 4: url m"),
    ]


def test_a_feed_that_was_cut_off_keeps_what_came_before():
    feed = json.dumps({"dataFeedElement": [{"item": [claim_review(c)]} for c in ("One", "Two")]})
    report = import_text(feed[:-30])
    assert (report.added, report.skipped) == (1, 1)
    assert "entry 2" in report.problems[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("<html><p>News</p>", "no ClaimReview"), ("", "no rows"), ("a,b\n1,2\n", "claim")],
)
def test_a_file_without_checks_is_refused(content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        import_text(content)


def test_a_feed_is_read_in_flat_memory():
    element = {"item": [REVIEW], "padding": "x" * 20_000}
    feed = json.dumps({"dataFeedElement": [element] * 1_500}).encode()
    tracemalloc.start()
    count = sum(1 for _ in read_reviews(io.BytesIO(feed)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1_500
    assert peak < len(feed) / 4


def test_an_admin_can_read_and_remove_an_imported_check(client, desk_admin):
    import_rows({"claim": CLAIM, "rating": "Four Pinocchios"})
    client.force_login(desk_admin)
    key = [FactCheck.objects.get().pk]

    assert (
        "Four Pinocchios" in client.get(reverse("admin:factchecks_factcheck_change", args=key)).text
    )
    client.post(reverse("admin:factchecks_factcheck_delete", args=key), {"post": "yes"})

    assert (stored(), index.count(PUBLIC_COLLECTION)) == ([], 0)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_line_is_read_whatever_ends_it(line_end):
    lines = (json.dumps(claim_review(claim)) for claim in ("One claim", "Another claim"))
    found = read_reviews(io.BytesIO(line_end.join(lines).encode()))
    assert [review.claim for review in found] == ["One claim", "Another claim"]
