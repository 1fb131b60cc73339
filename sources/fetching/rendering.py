"""Pages that write their text with JavaScript, run in headless Chromium.

The browser has no network of its own. Each request that a page makes is handed to the guarded
client, or dropped.
"""

import asyncio
import os
import shutil
import threading
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from django.conf import settings

from sources.fetching.clients import page_client, user_agent
from sources.fetching.errors import PageUnavailableError
from verifact.errors import UnreadableError
from verifact.net import MEGABYTE, NetError
from verifact.net.background import in_background
from verifact.net.transport import Deadline

if TYPE_CHECKING:
    from playwright.async_api import Browser, Page, Playwright, Route

MAX_BROWSERS = 2
MAX_REQUESTS = 60
MAX_RESOURCE_BYTES = 5 * MEGABYTE
LAUNCH_SECONDS = 30

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = [
    # Covers what escapes routing, such as WebSockets and preconnects; addresses are matched too.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--js-flags=--max-old-space-size=512",
]
_PASSED_VARIABLES = ("PATH", "HOME", "TMPDIR", "LANG", "LD_LIBRARY_PATH", "SYSTEMROOT", "TEMP")
_NEEDED = {"script", "xhr", "fetch"}

_browsers = threading.BoundedSemaphore(MAX_BROWSERS)


def can_render() -> bool:
    return bool(settings.VERIFACT_RENDER_PAGES and find_spec("playwright"))


def render(url: str, markup: str) -> str:
    """The page's markup after its scripts have run. `markup` was already fetched from `url`."""
    if not _browsers.acquire(timeout=settings.VERIFACT_PAGE_SECONDS):
        raise PageUnavailableError("It needs JavaScript, and every browser is busy.")
    try:
        # A thread of its own, because the caller's may already run an event loop.
        return in_background(lambda: asyncio.run(_render(url, markup))).result()
    finally:
        _browsers.release()


async def _render(url: str, markup: str) -> str:
    from playwright.async_api import Error, async_playwright

    async with async_playwright() as playwright:
        browser = await _launch(playwright)
        try:
            # On a busy machine the first tab is slow to open, which is not the page's fault.
            async with asyncio.timeout(LAUNCH_SECONDS):
                page = await browser.new_page(
                    user_agent=user_agent(), service_workers="block", accept_downloads=False
                )
            async with asyncio.timeout(settings.VERIFACT_PAGE_SECONDS):
                return await _Visit(url, markup).run(page)
        except (TimeoutError, Error) as error:
            raise UnreadableError("Its scripts did not produce a page in time.") from error
        finally:
            await browser.close()


async def _launch(playwright: "Playwright") -> "Browser":
    from playwright.async_api import Error

    program = settings.VERIFACT_CHROMIUM or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    # Chromium's sandbox cannot start as root, or in many containers.
    for has_sandbox in (True, False):
        with suppress(Error):
            return await playwright.chromium.launch(
                executable_path=program,
                args=_FLAGS,
                chromium_sandbox=has_sandbox,
                env={name: os.environ[name] for name in _PASSED_VARIABLES if name in os.environ},
                timeout=LAUNCH_SECONDS * 1000,
            )
    raise UnreadableError("It needs JavaScript, and Chromium could not be started.")


class _Visit:
    def __init__(self, url: str, markup: str) -> None:
        self._url = url
        self._markup = markup
        self._client = page_client()
        self._deadline = Deadline(settings.VERIFACT_PAGE_SECONDS)
        self._requests = 0

    async def run(self, page: "Page") -> str:
        from playwright.async_api import TimeoutError as BrowserTimeoutError

        await page.context.route("**/*", self._answer)
        await page.goto(self._url, wait_until="commit")
        # A page that polls for ever is read as it stands.
        with suppress(BrowserTimeoutError):
            await page.wait_for_load_state("networkidle", timeout=self._deadline.left * 750 + 1)
        return await page.content()

    async def _answer(self, route: "Route") -> None:
        from playwright.async_api import Error

        self._requests += 1
        request = route.request
        with suppress(Error):
            if self._requests == 1:
                await route.fulfill(body=self._markup, content_type="text/html; charset=utf-8")
            elif request.is_navigation_request():
                # 204 leaves the page in place, so no other site's text is credited to this one.
                await route.fulfill(status=204)
            elif (
                request.method == "GET"
                and request.resource_type in _NEEDED
                and self._requests <= MAX_REQUESTS
            ):
                await self._relay(route)
            else:
                await route.abort()

    async def _relay(self, route: "Route") -> None:
        url, seconds = route.request.url, self._deadline.left
        fetching = in_background(
            lambda: self._client.get(
                url, seconds=seconds, max_bytes=MAX_RESOURCE_BYTES, redirects=3
            )
        )
        try:
            reply = await asyncio.wrap_future(fetching)
        except NetError:
            await route.abort()
            return
        headers = {
            "content-type": reply.headers.get("content-type", "text/plain"),
            # Stated outright, or Playwright would let any page read any allowed private host.
            "access-control-allow-origin": reply.headers.get("access-control-allow-origin", "none"),
        }
        await route.fulfill(status=reply.status, headers=headers, body=reply.content)
