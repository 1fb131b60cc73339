import pytest

from tests.support.records import stored_verdict


@pytest.fixture
def claim(db):
    return stored_verdict().claim
