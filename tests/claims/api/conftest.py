import re

import pytest
from django.test import Client
from jsonschema import Draft202012Validator

from accounts.models import OPERATOR
from claims.api.keys import issue_key
from claims.api.models import ApiKey, Scope
from claims.api.schema import ID_PATTERN, document
from claims.jobs.embedded import EmbeddedWorker


class Caller(Client):
    """Speaks JSON, with a key if it has one, and holds each reply to the OpenAPI document."""

    def __init__(self, key=None, secret=None):
        super().__init__(headers={"Authorization": f"Bearer {secret}"} if secret else {})
        self.key, self.secret = key, secret

    def post(self, path, data=None, content_type="application/json", **extra):
        return super().post(path, {} if data is None else data, content_type, **extra)

    def patch(self, path, data):
        return super().patch(path, data, "application/json")

    def request(self, **request):
        reply = super().request(**request)
        path = re.sub(ID_PATTERN, "{id}", request["PATH_INFO"])
        operation = document()["paths"].get(path, {}).get(request["REQUEST_METHOD"].lower())
        if operation and reply.content:
            status = str(reply.status_code)
            described = operation["responses"][status if status < "400" else f"{status[0]}XX"]
            schema = described["content"]["application/json"]["schema"]
            Draft202012Validator({**schema, "components": document()["components"]}).validate(
                reply.json()
            )
        return reply

    def check(self, claim="test:supported", **fields):
        return self.post("/api/v1/checks", {"claim": claim, **fields}).json()

    def results(self, path, **query):
        return self.get(f"/api/v1/{path}", query).json()["results"]

    def ids(self, path, **query):
        return [row["id"] for row in self.results(path, **query)]


@pytest.fixture
def anyone(db):
    return Caller()


@pytest.fixture
def caller_for(db):
    def with_new_key(partner, scopes=Scope.values, **terms):
        key = ApiKey(partner=partner, scopes=scopes, **terms)
        return Caller(key, issue_key(actor=OPERATOR, key=key))

    return with_new_key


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
