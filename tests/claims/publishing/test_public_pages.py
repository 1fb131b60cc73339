import io
import json
from datetime import date
from xml.etree import ElementTree

import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from accounts.models import Actor, Channel
from claims.editorial.triage import add_note
from claims.publishing.editions import retract
from evidence.factchecks.claimreview import reviews_in
from evidence.factchecks.markup import reviews_in_page
from tests.support.desk import acting, approved_revision, saved_revision
from tests.support.publishing import published
from tests.support.records import CLAIM, stored_verdict

pytestmark = pytest.mark.django_db

LISTS = [
    "/fact-checks/",
    "/fact-checks/feed.atom",
    "/fact-checks/claimreview.json",
    "/corrections/",
    "/methodology/",
    "/sitemap.xml",
]


def fetch(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return b"".join(response).decode()


def addresses_of(publication):
    return [publication.get_absolute_url() + end for end in ("", "badge.svg", "proof.json")]


def test_our_importer_reads_the_page_and_the_feed_back_unchanged(people, client):
    wording = 'Tom & Jerry said "the bridge" opened in <1932>.'
    claim = stored_verdict(wording, speaker="The mayor", claim_date=date(2024, 5, 1)).claim
    publication = published(claim, rating="Mostly true", headline="Nearly so", **people)

    (review,) = reviews_in_page(fetch(client, publication.get_absolute_url()), publication.url)

    assert (review.claim, review.rating, review.title) == (wording, "Mostly true", "Nearly so")
    assert (review.claimant, review.claim_date) == ("The mayor", date(2024, 5, 1))
    assert (review.url, review.publisher) == (publication.url, "VeriFact")
    assert reviews_in(json.loads(fetch(client, "/fact-checks/claimreview.json"))) == [review]


def test_a_retracted_check_keeps_its_page_and_loses_its_markup(publication, editor, client):
    retract(actor=acting(editor), claim=publication.claim, note="We cannot stand behind it.")
    page = fetch(client, publication.get_absolute_url())
    assert "We cannot stand behind it." in page
    assert "The earlier rating was “True”" in page
    assert reviews_in_page(page) == []
    assert "ClaimReview" not in fetch(client, "/fact-checks/claimreview.json")
    assert "Retracted" in fetch(client, f"{publication.get_absolute_url()}badge.svg")
    assert "We cannot stand behind it." in fetch(client, "/corrections/")


def test_an_automatic_result_is_marked_unindexed_and_has_no_markup(client):
    check = stored_verdict(actor=Actor(Channel.PAGE)).run
    page = fetch(client, f"/checks/{check.public_id}/")
    assert "not reviewed by an editor" in page
    assert 'content="noindex"' in page
    assert reviews_in_page(page) == []
    assert check.public_id not in fetch(client, "/sitemap.xml")


def test_the_archive_is_searched_by_words_and_rating(publication, client):
    queries = {
        "q=HARBOUR+1932": True,
        "q=tunnel": False,
        "rating=True": True,
        "rating=False": False,
        "q=%00%25": False,
    }
    assert {query: CLAIM in fetch(client, f"/fact-checks/?{query}") for query in queries} == queries


def test_markup_stays_text_everywhere(people, client, desk_admin):
    attack = '</script><x-evil onclick="a">]]>&'
    evidence = [('https://a.example/"><x-evil>', f"{attack} opened in 1932.", "supports")]
    claim = stored_verdict(f"The bridge {attack} opened.", evidence, speaker=attack).claim
    words = {"headline": attack, "body": f"{attack} [1]", **people}
    published(claim, **words)
    publication = published(claim, kind="update", note=attack, **words | {"rating": "True"})
    client.force_login(desk_admin)
    client.post("/desk/profile/", {"name": attack})
    client.logout()

    for address in [*LISTS, *addresses_of(publication)]:
        text = fetch(client, address)
        if address.endswith(".json"):
            assert json.loads(text)
        elif address.endswith("/"):
            assert not lxml.html.fromstring(text).xpath("//x-evil | //*[@onclick]"), address
        else:
            tree = ElementTree.fromstring(text)
            assert not [node for node in tree.iter() if "evil" in node.tag], address
            assert "<x-evil" not in "".join(tree.findtext(".//{*}summary") or "")
    policy = client.get(publication.get_absolute_url())["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_nothing_private_is_reachable_from_a_public_route(
    publication, people, checker, partner, client
):
    add_note(actor=acting(checker), claim=publication.claim, text="SECRET note")
    saved_revision(publication.claim, author=checker, headline="SECRET draft")
    theirs = stored_verdict(
        "A SECRET bridge opened in 1932.", actor=Actor(Channel.API, partner=partner)
    )
    approved_revision(theirs.claim, **people)

    for address in [*LISTS, *addresses_of(publication)]:
        assert not any(words in fetch(client, address) for words in ("SECRET", "More follows."))
    for address in (
        f"/checks/{theirs.run.public_id}/",
        f"/verdicts/{theirs.public_id}/proof.json",
        f"/fact-checks/{theirs.claim.public_id}/",
    ):
        assert client.get(address).status_code == 404
    assert (
        client.post(f"/verdicts/{theirs.public_id}/feedback/", {"kind": "agree"}).status_code == 404
    )


def test_the_desk_sets_its_name_and_logo(publication, client, desk_admin):
    logo = io.BytesIO()
    Image.new("RGB", (1000, 1000), "navy").save(logo, "JPEG")
    client.force_login(desk_admin)
    refused = client.post(
        "/desk/profile/", {"name": "A", "logo": SimpleUploadedFile("a.svg", b"<svg/>")}
    )
    assert "must be a PNG" in refused.text
    client.post(
        "/desk/profile/",
        {"name": "Harbour Facts", "logo": SimpleUploadedFile("a.jpg", logo.getvalue())},
    )

    page = fetch(client, publication.get_absolute_url())
    assert 'src="/logo.png?v=' in page and 'alt="">Harbour Facts' in page
    for address, size in (
        ("/logo.png", (120, 120)),
        (f"{publication.get_absolute_url()}preview.png", (1200, 630)),
    ):
        assert Image.open(io.BytesIO(client.get(address).content)).size == size
