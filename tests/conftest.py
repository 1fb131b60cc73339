import os
from pathlib import Path

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings

from accounts.models import Partner, Role, User
from verifact.copying import every_table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.browser", "tests.support.services", "tests.support.web.fixtures"]


@pytest.fixture(scope="session")
def shared_data():
    """The public labelled data, which is not part of the project."""
    default = Path(__file__).resolve().parents[2] / "shared" / "data"
    folder = Path(os.environ.get("VERIFACT_TEST_DATA", default))
    if not folder.is_dir():
        pytest.skip("The labelled data is absent. Set VERIFACT_TEST_DATA to its folder.")
    return folder


@pytest.fixture(scope="session")
def models():
    from evidence.runtime import get_models

    return get_models()


@pytest.fixture(autouse=True)
def _keep_seeded_rows(request):
    """Tests with real transactions end by emptying every table; put the seeded rows back."""
    marker = request.node.get_closest_marker("django_db")
    uses_transactions = {"transactional_db", "live_server"} & set(request.fixturenames)
    if not uses_transactions and not (marker and marker.kwargs.get("transaction")):
        return
    request.getfixturevalue("transactional_db")
    with transaction.atomic():
        for model, rows in request.getfixturevalue("_seeded_rows").items():
            model._base_manager.bulk_create(rows, ignore_conflicts=True)


@pytest.fixture(scope="session")
def _seeded_rows(django_db_setup, django_db_blocker):
    ours = [model for model in every_table() if not model.__module__.startswith("django.")]
    with django_db_blocker.unblock():
        return {model: list(model._base_manager.all()) for model in ours}


def _member(role):
    return User.objects.create_user(role.value, password="a test password", role=role)


@pytest.fixture
def checker(db):
    return _member(Role.CHECKER)


@pytest.fixture
def editor(db):
    return _member(Role.EDITOR)


@pytest.fixture
def desk_admin(db):
    return _member(Role.ADMIN)


@pytest.fixture
def partner(db):
    return Partner.objects.create(name="First partner")


@pytest.fixture
def other_partner(db):
    return Partner.objects.create(name="Second partner")
