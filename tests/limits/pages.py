"""Pages on the web."""

from sources.fetching import download
from sources.fetching.pages import MAX_TEXT_CHARACTERS, read_url
from tests.limits.registry import limit, words
from tests.support.web import Answer
from tests.support.web.pdf import pdf_of

TEXT = "The harbour was dredged to nine metres in the spring."


def fetch(web, body, media_type):
    web.use(VERIFACT_PAGE_SECONDS=60)
    return read_url(web.route("GET", "/page", Answer(body=body, media_type=media_type), host=2))


@limit("A fetched page, decompressed", download.MAX_PAGE_BYTES, "MB", far=4, slow="at")
def _(size, db, web):
    fetch(web, f"<html><p>{TEXT}</p>".ljust(size), "text/html")


@limit("A fetched PDF", download.MAX_PDF_BYTES, "MB", far=4, slow="at far")
def _(size, db, web):
    fetch(web, pdf_of([TEXT]).ljust(size), "application/pdf")


@limit("A fetched page's text", MAX_TEXT_CHARACTERS, "characters", far=2, slow="at far")
def _(size, db, web):
    fetch(web, words(size), "text/plain")


@limit("Redirects to a page", download.MAX_REDIRECTS, slow="at past far")
def _(size, db, web):
    web.use(VERIFACT_PAGE_SECONDS=60)
    url = web.add_page("/page", TEXT).url
    for number in range(size):
        url = web.route("GET", f"/{number}", Answer(302, headers={"Location": url}), host=2)
    read_url(url)
