import pytest
from django.test import Client

from accounts.models import OPERATOR
from claims.api.keys import issue_key
from claims.api.models import ApiKey, Scope
from claims.sent import Sent
from claims.services.submissions import submit


@pytest.fixture
def api(partner):
    secret = issue_key(actor=OPERATOR, key=ApiKey(partner=partner, scopes=Scope.values))
    return Client(headers={"Authorization": f"Bearer {secret}"})


@pytest.fixture
def claim(db):
    return submit(actor=OPERATOR, sent=Sent(claim="The bridge opened.")).entries.get().claim
