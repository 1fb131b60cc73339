"""What holds for any web address."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from sources.addresses import host_of, is_within, normalise_url, page_key
from sources.ratings.patterns import clean_pattern, patterns_for
from verifact.errors import InvalidInputError

LABELS = st.text("abcxyz019", min_size=1, max_size=8)
HOSTS = st.builds("{}.org".format, LABELS)
PATHS = st.lists(st.text("abcé19-", min_size=1, max_size=6), max_size=4).map("/".join)
PIECES = (
    "example.org a é ß ℀ ． . .. : :80 :99999 @ / \\ [ ] ::1 ? # % %2e %00 & = xn-- \x00 \ud800"
)
MANGLED = st.lists(st.sampled_from([*PIECES.split(), " ", "\t"]), max_size=8).map("".join)


@given(MANGLED)
def test_any_address_is_refused_or_keeps_its_host_and_is_stable(rest):
    typed = f"https://{rest}"
    page_key(typed), patterns_for(typed), is_within(typed, ["example.org"])
    try:
        url = normalise_url(typed)
    except InvalidInputError:
        return
    assert url.isascii()
    assert (host_of(url), normalise_url(url)) == (host_of(typed.strip()), url)


@given(HOSTS, PATHS)
def test_every_spelling_of_a_page_has_one_key(host, path):
    plain = f"https://{host}/{path}"
    spellings = (
        f"http://www.{host.upper()}:80/{path}/#top",
        f"{plain}?utm_source=mail&fbclid=1",
        f"https://web.archive.org/web/2020id_/{plain}",
        normalise_url(plain),
    )
    assert set(map(page_key, spellings)) == {page_key(plain)} != {page_key(f"{plain}/other")}


@given(HOSTS, LABELS)
def test_only_a_domain_and_its_subdomains_get_its_rating(host, label):
    own = (f"https://{host}/", f"https://{label}.{host}/a")
    lookalikes = (
        f"https://{label}{host}/",
        f"https://{host}.{label}.net/",
        f"https://{host}@other.net/",
        f"https://other.net\\@{host}/",
        f"https://other.net/{host}",
    )
    for url in (*own, *lookalikes):
        assert is_within(url, [host]) == (host in patterns_for(url)) == (url in own)


@given(HOSTS, PATHS)
def test_a_pattern_matches_the_address_that_it_was_typed_as(host, path):
    url = f"https://www.{host}/{path}"
    assert clean_pattern(url) in patterns_for(normalise_url(url))


@given(MANGLED)
def test_any_pattern_is_refused_or_can_be_stored(typed):
    with suppress(InvalidInputError):
        assert b"\0" not in clean_pattern(typed).encode()
