import pytest

from tests.support.web import ImitationWeb


@pytest.fixture
def web(settings):
    """Nothing goes to it until `web.use(...)`."""
    with ImitationWeb(settings) as imitation:
        yield imitation
