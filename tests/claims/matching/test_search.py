import io
import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from accounts.models import OPERATOR, Actor, Channel
from claims.editorial.models import Rating
from claims.matching.desk import register_desk_check, retract_desk_check
from claims.matching.entries import deciding_entry
from claims.matching.search import find_matches
from evidence.factchecks.ranking import as_query
from tests.support.desk import approved_revision, saved_revision
from tests.support.fact_checks import import_rows
from tests.support.records import CLAIM, stored_verdict
from verifact.errors import InvalidInputError

pytestmark = pytest.mark.django_db

READER = Actor(Channel.PAGE)


def ratings_seen_by(actor):
    return [(m.review.rating, m.meaning.grade) for m in find_matches(actor=actor, text=CLAIM)]


def run(*arguments, out=None):
    out = out or io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def test_a_post_is_searched_by_its_words():
    post = (
        "So sad #AustralianFires2020https://t.co/x pic.twitter.com/y — Eva Holm (@eva_h) @BBCNews"
    )
    assert as_query(post) == "So sad Australian Fires 2020 — Eva Holm BBC News"


@pytest.mark.parametrize("asked", [{"text": " "}, {"text": "x" * 5001}, {"text": "x", "limit": 21}])
def test_a_bad_search_is_refused(asked):
    with pytest.raises(InvalidInputError):
        find_matches(actor=OPERATOR, **asked)


@pytest.mark.models
def test_the_commands_import_and_match_and_go_on_past_a_bad_row(tmp_path):
    checks, posts = tmp_path / "checks.csv", tmp_path / "posts.jsonl"
    checks.write_text(
        "id,claim,rating\n007,A shark swam on a flooded highway.,Fake\n8,Bananas cure flu.,False\n"
    )
    posts.write_text('{"id": "a"}\n{"id": 2, "text": "OMG there is a #shark on the freeway"}\n')
    out = io.StringIO()

    assert "2 added" in run("import_checks", checks)
    with pytest.raises(CommandError):
        run("match", "--batch", posts, "--json", out=out)

    bad, good = map(json.loads, out.getvalue().splitlines())
    assert (bad["id"], bad["matches"], bad["error"]["code"]) == ("a", [], "invalid_input")
    assert (good["id"], [m["external_id"] for m in good["matches"]]) == (2, ["007", "8"])
    assert "Rated False (LIKELY FALSE)" in run("match", "Bananas cure flu")


@pytest.mark.models
def test_an_approved_rating_stays_with_the_desk_and_the_claims_owner(
    checker, editor, partner, other_partner
):
    owner, rival = Actor(Channel.API, partner=partner), Actor(Channel.API, partner=other_partner)
    claim = stored_verdict(actor=owner).claim
    approved_revision(claim, author=checker, approver=editor, rating="Mostly false")

    assert ratings_seen_by(rival) == ratings_seen_by(READER) == []
    assert ratings_seen_by(owner) == ratings_seen_by(OPERATOR) == [("Mostly false", "mostly_false")]

    saved_revision(claim, author=checker)
    assert ratings_seen_by(owner) == ratings_seen_by(OPERATOR) == []


@pytest.mark.models
def test_a_published_rating_is_for_everyone_until_it_is_corrected_or_retracted():
    claim = stored_verdict().claim
    for name in ("True", "False"):
        rating = Rating.objects.get(name=name)
        register_desk_check(
            claim=claim, text=CLAIM, rating=rating, headline="", url="/a/", published=date.today()
        )
        assert ratings_seen_by(READER) == [(name, name.lower())]

    retract_desk_check(claim=claim)
    assert ratings_seen_by(READER) == []


def test_which_entry_decides():
    plain = {"applies": True, "grade": "false", "label": "refuted", "origin": "imported"}
    plain |= {"established": False, "score": 0.99}
    established = {**plain, "established": True, "score": 0.9}
    opposed = {**plain, "grade": "true", "label": "supported"}

    assert deciding_entry([plain, established, {**opposed, "applies": False}]) is established
    assert deciding_entry([established, opposed]) is None
    assert deciding_entry([{**plain, "origin": "page"}]) is None


@pytest.mark.models
@pytest.mark.parametrize(
    ("claim", "rating", "label"),
    [
        ("The council sold 40 parks.", "Four Pinocchios", "refuted"),
        ("The council sold 14 parks.", "Four Pinocchios", "not_enough_evidence"),
        ("The council sold 40 parks.", "Missing context", "conflicting"),
    ],
)
def test_an_imported_rating_decides_only_its_own_claim(claim, rating, label):
    import_rows({"claim": "The council sold 40 parks.", "rating": rating})

    result = json.loads(run("verify", claim, "--json", "--depth", "fast"))

    assert (result["label"], len(result["earlier_checks"])) == (label, 1)
