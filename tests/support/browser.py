"""Fixtures that drive a real Chromium."""

import os
import shutil

import pytest

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def browser(monkeypatch):
    from playwright.sync_api import sync_playwright

    program = os.environ.get("VERIFACT_CHROMIUM") or next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if program is None:
        pytest.skip("Chromium is not installed. Put it on PATH or set VERIFACT_CHROMIUM.")
    # Playwright runs an event loop in this thread, which Django would take for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser, live_server):
    """Opens a page with its own cookies. A script error or a blocked resource fails the test."""
    problems = []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            problems.append(message.text)

    def opener(**options):
        page = browser.new_context(base_url=live_server.url, **options).new_page()
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", note_blocked)
        return page

    yield opener
    assert not problems


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def sign_in(open_page):
    """Opens a page at the queue, signed in as a user with the tests' password."""

    def signed_in(user, **options):
        page = open_page(**options)
        page.goto("/sign-in/")
        page.get_by_label("Username").fill(user.username)
        page.get_by_label("Password").fill("a test password")
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url("**/desk/")
        return page

    return signed_in
