import pytest

from sources.search import chain

TEXT = "The harbour was dredged to nine metres in the spring."


@pytest.fixture(autouse=True)
def _quick_retries(monkeypatch):
    monkeypatch.setattr(chain, "RETRY_PAUSE_SECONDS", 0)


@pytest.fixture
def story(web):
    """One page that every provider finds."""
    page = web.add_wikipedia_page("Alby harbour (Sweden)", TEXT, published="2024-03-05")
    web.pages.append(page)
    return page
