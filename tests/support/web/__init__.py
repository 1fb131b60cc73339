"""An imitation of the web for tests and benchmarks. docs/web-search.md shows how to use it."""

from tests.support.web.imitation import ImitationWeb
from tests.support.web.pages import Page, article
from tests.support.web.server import Answer, Fault, Request

__all__ = ["Answer", "Fault", "ImitationWeb", "Page", "Request", "article"]
