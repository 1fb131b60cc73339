"""Why a page could not be read, in the kinds that callers treat differently."""

from verifact.errors import UnavailableError, UnreadableError


class PageGoneError(UnreadableError):
    """The server says that there is no such page."""

    code = "page_gone"


class PageRefusedError(UnreadableError):
    """The page may well exist, but the site or our own settings forbid reading it."""

    code = "page_refused"


class PageExcludedError(PageRefusedError):
    """It redirects to a site that the caller has ruled out."""


class PageUnavailableError(UnavailableError):
    """A passing outage, which says nothing about the page."""

    code = "page_unavailable"
