import pytest

from accounts.models import Role, User
from tests.support.publishing import published


@pytest.fixture
def people(checker, editor):
    return {"author": checker, "approver": editor}


@pytest.fixture
def publication(people):
    return published(rating="True", **people)


@pytest.fixture
def outsider(db):
    """An editor who has worked on nothing."""
    return User.objects.create_user(
        "outsider", "outsider@desk.example", "a test password", role=Role.EDITOR
    )
