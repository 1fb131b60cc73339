"""The bytes of one page: redirects, retries and manners, within one deadline."""

import time
from collections.abc import Callable

from django.conf import settings

from sources.addresses import host_of, normalise_url
from sources.fetching.clients import page_client
from sources.fetching.errors import (
    PageExcludedError,
    PageGoneError,
    PageRefusedError,
    PageUnavailableError,
)
from sources.fetching.hosts import site_of
from verifact.errors import InvalidInputError, UnreadableError
from verifact.net import MEGABYTE, NetError, RefusedAddressError, Reply, ReplyTooLargeError
from verifact.net.transport import Deadline

MAX_REDIRECTS = 8
MAX_PDF_BYTES = 25 * MEGABYTE
MAX_PAGE_BYTES = 5 * MEGABYTE
RETRY_PAUSES = (0.3, 0.9)

_HEADERS = {"Accept": "text/html,application/xhtml+xml,application/pdf,text/plain;q=0.9,*/*;q=0.5"}
_REFUSALS = {401, 402, 403, 407, 451}


class Download:
    """Touches no database, so it can run in any thread."""

    def __init__(self, url: str, admits: Callable[[str], bool]) -> None:
        self._url = url
        self._admits = admits
        self._client = page_client()
        self.deadline = Deadline(settings.VERIFACT_PAGE_SECONDS)

    def run(self) -> Reply:
        try:
            reply = self._follow_redirects()
        except RefusedAddressError as error:
            raise PageRefusedError(error.message) from error
        except ReplyTooLargeError as error:
            raise UnreadableError(f"It is too large: {error.message}") from error
        except NetError as error:
            raise PageUnavailableError(error.message) from error
        _require_success(reply)
        if len(reply.content) > MAX_PAGE_BYTES and b"%PDF-" not in reply.content[:1024]:
            raise UnreadableError(f"It is larger than {MAX_PAGE_BYTES // MEGABYTE} MB.")
        return reply

    def _follow_redirects(self) -> Reply:
        url = self._url
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._get_with_retries(url)
            if reply.location is None:
                return reply
            try:
                url = normalise_url(reply.location, keep_tracking=True)
            except InvalidInputError as error:
                raise PageRefusedError("It redirects to something that is not a page.") from error
            if not self._admits(url):
                raise PageExcludedError("It redirects to a site that this check may not use.")
        raise UnreadableError(f"It redirects more than {MAX_REDIRECTS} times.")

    def _get_with_retries(self, url: str) -> Reply:
        site = site_of(url)
        site.check_robots(url, self._client, self.deadline)
        for pause in (*RETRY_PAUSES, None):
            reply = self._get(url)
            if not _is_passing(reply.status):
                break
            site.hold(asked := reply.retry_after or 0)
            if pause is None or max(pause, asked) >= self.deadline.left:
                break
            time.sleep(max(pause, asked))
        return reply

    def _get(self, url: str) -> Reply:
        with site_of(url).turn(self.deadline.left):
            return self._client.get(
                url, headers=_HEADERS, seconds=self.deadline.left, max_bytes=MAX_PDF_BYTES
            )


def _is_passing(status: int) -> bool:
    return status in {408, 429} or status >= 500


def _require_success(reply: Reply) -> None:
    answer = f"{host_of(reply.url)} answered HTTP {reply.status}"
    if reply.status in {404, 410}:
        raise PageGoneError(f"{answer}: there is no such page.")
    if reply.status in _REFUSALS:
        raise PageRefusedError(f"{answer}: it does not let us read the page.")
    if _is_passing(reply.status):
        raise PageUnavailableError(f"{answer}.")
    if not reply.ok:
        raise UnreadableError(f"{answer}.")
