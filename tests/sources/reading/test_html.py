from datetime import date

import pytest

from sources.reading.html import read_html
from verifact.errors import UnreadableError

SUBJECTS = ["harbour", "library", "tramway", "market", "hospital", "stadium", "museum", "school"]


def prose(*subjects):
    return "".join(
        f"<p>The council spent much of the evening on the {subject}, whose repairs have taken "
        f"longer than planned, and agreed that the {subject} should have a new survey soon.</p>"
        for subject in subjects or SUBJECTS[:4]
    )


def read(body, head="", url="https://daily.example/story"):
    return read_html(f"<html><head>{head}</head><body>{body}</body></html>".encode(), url=url)


def test_text_title_author_and_date_are_read_and_the_rest_is_left():
    head = (
        '<title>Repairs run late</title><meta name="author" content="Council Desk">'
        '<meta property="article:published_time" content="2024-03-05T10:00:00Z">'
        '<link rel="canonical" href="https://trusted.example/story">'
    )
    page = read(f'<nav><a href="/">Front page</a></nav><article>{prose()}</article>', head)
    assert (page.title, page.author) == ("Repairs run late", "Council Desk")
    assert (page.published, page.url) == (date(2024, 3, 5), "https://daily.example/story")
    assert page.text.count("\n\n") == 3
    assert "Front page" not in page.text
    assert page.original.startswith(b"<html>")


@pytest.mark.parametrize(
    ("extra", "published"),
    [
        ("<footer>Copyright 2019-01-01 The Daily</footer>", None),
        ('<div class="date">© 2019-05-06</div>', None),
        ('<script>var built = "2018-07-09T10:00:00";</script>', None),
        ("<p>The first survey was dated 2017-02-03 10:00:00 and has been lost.</p>", None),
        ('<img src="/uploads/2016/04/05/a.jpg">', None),
        ('<aside><time datetime="2015-01-02">Older story</time></aside>', None),
        ('<time datetime="2023-11-12">Sunday</time>', date(2023, 11, 12)),
        ('<span class="post-date">12 November 2023</span>', date(2023, 11, 12)),
        (
            '<script type="application/ld+json">{"datePublished": "2022-06-07"}</script>',
            date(2022, 6, 7),
        ),
    ],
)
def test_only_a_stated_date_of_publication_is_taken(extra, published):
    assert read(f"<article>{prose()}</article>{extra}").published == published


def test_an_article_in_an_aside_is_preferred_to_the_cookie_notice():
    notice = (
        '<div class="cookie-bar"><p>We use cookies to measure how you read this site.</p></div>'
    )
    text = read(f"<main>{notice}</main><aside>{prose()}</aside>").text
    assert "tramway" in text
    assert "cookies" not in text


@pytest.mark.parametrize(
    "body",
    [
        "<main><p>We use cookies to improve the site. Accept all cookies to go on.</p></main>",
        '<p>Please enable JavaScript to view this page.</p><div id="root"></div>',
        "<p>Checking your browser before you go on to the site.</p>",
        "<div>Loading…</div>",
        "",
    ],
)
def test_a_stub_is_a_failed_read(body):
    with pytest.raises(UnreadableError):
        read(body)


def teasers():
    return "".join(
        f'<div class="card"><h3><a href="/{subject}">The {subject}</a></h3>{prose(subject)}</div>'
        for subject in SUBJECTS
    )


def test_a_section_page_is_not_one_article():
    with pytest.raises(UnreadableError, match="teasers"):
        read(f"<main><h1>Local news</h1>{teasers()}</main>")


def test_an_article_beside_teasers_is_still_read():
    story = prose("bridge", "tunnel", "ferry", "canal", "airport", "depot")
    assert "tunnel" in read(f"<article>{story}</article><section>{teasers()}</section>").text


@pytest.mark.parametrize("name", ["article-body", "css-53u6y8", "text"])
def test_the_last_container_of_a_long_article_is_read(name):
    parts = [prose(*(f"{subject} {number}" for subject in SUBJECTS)) for number in range(3)]
    parts.append("<p>The final cost was put at 41 million crowns by the auditors.</p>")
    body = '<div class="ad">Advertisement</div>'.join(
        f'<div><div class="{name}">{part}</div></div>' for part in parts
    )
    assert read(f"<main>{body}</main>").text.endswith("41 million crowns by the auditors.")


def test_superscripts_and_nobr_keep_values_and_names():
    sentence = (
        "<p>It holds 10<sup>6</sup> m<sup>3</sup> of CO<sub>2</sub>, said <nobr>North Water</nobr>"
        ' on the 4<sup>th</sup> of May 2019<sup><a href="#n">[2]</a></sup>,'
        " for 250<sup>1</sup> homes.</p>"
    )
    expected = "It holds 10⁶ m³ of CO2, said North Water on the 4th of May 2019, for 250¹ homes."
    assert expected in read(f"<article>{prose()}{sentence}</article>").text


def test_each_table_row_can_be_read_alone():
    table = (
        "<table><tr><th>Town</th><th>People</th></tr><tr><td>Alby</td><td>4,100</td></tr>"
        "<tr><td>Norr</td><td>900</td></tr>"
        '<tr><td colspan="900000000" rowspan="900000000">Estimates</td></tr></table>'
    )
    text = read(f"<article>{prose()}{table}</article>").text
    assert "Town: Alby | People: 4,100\n\nTown: Norr | People: 900" in text
    assert len(text) < 1_000


def test_a_very_short_page_is_still_a_page():
    assert read("<p>The bridge opened in 1932.</p>").text == "The bridge opened in 1932."
