import pytest
from hypothesis import given
from hypothesis import strategies as st

from sources.addresses import domain_pattern, is_within, normalise_url, page_key
from verifact.errors import InvalidInputError


@pytest.mark.parametrize(
    ("typed", "normal"),
    [
        (" HTTPS://Example.ORG:443?utm_source=x&id=3#top ", "https://example.org/?id=3"),
        ("http://user:password@example.org:8080/a b", "http://example.org:8080/a%20b"),
        ("https://straße.example/nyheter/å", "https://xn--strae-oqa.example/nyheter/%C3%A5"),
        ("http://a.example\\@b.example/", "http://a.example/@b.example/"),
        ("http://[2001:DB8::1]:80/x", "http://[2001:db8::1]/x"),
    ],
)
def test_normal_form(typed, normal):
    assert normalise_url(typed) == normal


@pytest.mark.parametrize(
    "typed", ["example.org", "javascript:alert(1)", "http://", "http://a b/", "http://a.example:x/"]
)
def test_what_is_not_an_address_is_refused(typed):
    with pytest.raises(InvalidInputError):
        normalise_url(typed)


@given(st.text(max_size=30))
def test_normalising_twice_changes_nothing(rest):
    once = normalise_url(f"https://example.org/{rest}")
    assert normalise_url(once) == once


def test_addresses_of_one_page_share_a_key():
    same = [
        "https://example.org/story?a=1&b=2",
        "http://www.example.org/story/?b=2&a=1&fbclid=9#more",
        "https://m.example.org/story/amp?a=1&b=2",
        "https://web.archive.org/web/20200101000000/https://example.org/story?a=1&b=2",
    ]
    others = ["https://example.org/story?a=2&b=2", "https://example.org/Story?a=1&b=2"]
    assert len({page_key(url) for url in same}) == 1
    assert len({page_key(url) for url in same + others}) == 3


def test_domain_lists_cover_subdomains_and_archived_copies():
    listed = ["https://www.Example.org/", "*.gov"]
    assert is_within("http://news.example.org/a", listed)
    assert is_within("https://web.archive.org/web/2020/http://example.org/a", listed)
    assert is_within("https://www.cdc.gov/", listed)
    assert not is_within("http://notexample.org/", listed)
    assert not is_within("http://example.org.other.example/", listed)
    with pytest.raises(InvalidInputError, match="not a domain"):
        domain_pattern("two words")
