import pytest
from django.test import Client

from accounts.models import OPERATOR
from claims.api.keys import issue_key
from claims.jobs.embedded import EmbeddedWorker


class Caller(Client):
    """Speaks JSON, with a key if it has one."""

    def __init__(self, key=None, secret=None):
        super().__init__(headers={"Authorization": f"Bearer {secret}"} if secret else {})
        self.key, self.secret = key, secret

    def post(self, path, data=None, content_type="application/json", **extra):
        return super().post(path, {} if data is None else data, content_type, **extra)


@pytest.fixture
def anyone(db):
    return Caller()


@pytest.fixture
def caller_for(db):
    return lambda partner, **terms: Caller(*issue_key(actor=OPERATOR, partner=partner, **terms))


@pytest.fixture
def api(caller_for, partner):
    return caller_for(partner)


@pytest.fixture
def other_api(caller_for, other_partner):
    return caller_for(other_partner)


@pytest.fixture
def sandbox(caller_for, partner):
    return caller_for(partner, is_test=True)


@pytest.fixture
def worker(transactional_db):
    thread = EmbeddedWorker()
    thread.start()
    yield thread
    thread.stop()
