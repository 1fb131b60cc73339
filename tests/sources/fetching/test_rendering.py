import shutil

import pytest

from sources.fetching.pages import read_url
from tests.support.web import Answer
from verifact.errors import UnreadableError

TEXT = "The harbour was dredged to nine metres in the spring."
SHELL = (
    '<html><body><noscript>Please enable JavaScript.</noscript><p id="story"></p>{}</body></html>'
)

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not on PATH.")


@pytest.fixture(autouse=True)
def _online(db, web):
    web.use(VERIFACT_FETCH_ALLOW=["127.0.0.2"], VERIFACT_PAGE_SECONDS=30)


@needs_chromium
@pytest.mark.browser
def test_scripts_run_and_reach_only_what_the_guard_permits(web):
    unlisted = web.route("GET", "/*", Answer(body="Text of a host that is not allowed."), host=3)
    web.route("GET", "/hop", Answer(302, headers={"Location": unlisted}), host=2)
    web.route("GET", "/story.json", Answer(json={"text": TEXT}), host=2)
    script = f"""
        for (const url of ["{unlisted}", "/hop"]) fetch(url).catch(() => {{}});
        new WebSocket("{unlisted.replace("http", "ws")}");
        new Image().src = "{unlisted}";
        fetch("/story.json").then(reply => reply.json()).then(story => {{
            document.getElementById("story").textContent = story.text;
            location.href = "{unlisted}";
        }});
    """
    web.route("GET", "/app.js", Answer(body=script, media_type="text/javascript"), host=2)
    extras = f'<iframe src="{unlisted}"></iframe><script src="/app.js"></script>'
    page = web.add_page("/a", body=SHELL.format(extras))
    document = read_url(page.url)
    assert (document.text, document.url) == (TEXT, page.url)
    assert not any(request.url.startswith(unlisted) for request in web.requests)
    assert len(web.requests_for(page.url)) == 1


@needs_chromium
@pytest.mark.browser
def test_a_script_that_never_ends_costs_only_its_page(web, settings):
    settings.VERIFACT_PAGE_SECONDS = 2
    with pytest.raises(UnreadableError, match="in time"):
        read_url(web.add_page("/a", body=SHELL.format("<script>for (;;);</script>")).url)


def test_without_a_browser_the_error_says_what_the_page_needs(web, settings):
    settings.VERIFACT_RENDER_PAGES = False
    with pytest.raises(UnreadableError, match="JavaScript"):
        read_url(web.add_page("/a", body=SHELL.format("<script></script>")).url)
