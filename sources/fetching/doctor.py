"""Checks of page reading. They use a page of their own, and no network."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings

from sources.fetching.rendering import can_render, render
from sources.reading import read_document
from verifact.diagnosis import Diagnosis, Health
from verifact.errors import VeriFactError

_SAMPLE = (
    "<html><body><p>Six times seven is <script>document.write(6 * 7)</script></p></body></html>"
)


def checks(*, live: bool) -> Iterator[Diagnosis]:
    yield _extractor()
    yield _browser(live=live)


def _extractor() -> Diagnosis:
    found = partial(Diagnosis, "Pages", "Text extractor")
    try:
        read_document(_SAMPLE.encode())
    except VeriFactError as error:
        remedy = "Run `python -m sources.reading.helper` to see why it does not start."
        return found(Health.FAILED, error.message, remedy)
    return found(Health.OK, "Read a sample page.")


def _browser(*, live: bool) -> Diagnosis:
    found = partial(Diagnosis, "Pages", "Chromium")
    install = "run `playwright install chromium` or set VERIFACT_CHROMIUM to the program."
    unread = "Pages that need JavaScript are not read."
    if not settings.VERIFACT_RENDER_PAGES:
        return found(Health.OFF, unread, "Unset VERIFACT_RENDER_PAGES.")
    if not can_render():
        return found(Health.OFF, unread, f"Run `pip install playwright`, then {install}")
    if not live:
        return found(Health.OK, "Playwright is installed; not tried.")
    try:
        markup = render("http://sample.invalid/", _SAMPLE)
    except VeriFactError as error:
        detail = f"A sample page was not read. {error.message}"
        return found(Health.WARNING, detail, f"If Chromium is missing, {install}")
    if "42" not in markup:
        return found(Health.WARNING, "It starts, but runs no scripts.", "Check its policies.")
    return found(Health.OK, "Ran a sample page's script.")
