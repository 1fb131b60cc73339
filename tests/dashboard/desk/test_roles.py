"""Every route against every role."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from accounts.models import Role
from tests.support.records import stored_verdict

pytestmark = pytest.mark.django_db

# The role of each route of the desk's own. Routes of other areas are found and tried too.
ABOVE_CHECKER = {
    "desk:approve": Role.EDITOR,
    "desk:return": Role.EDITOR,
    "desk:dismiss": Role.EDITOR,
    "desk:audit": Role.EDITOR,
    "desk:controls": Role.ADMIN,
    "desk:pause": Role.ADMIN,
    "desk:rules": Role.ADMIN,
    "desk:rating": Role.ADMIN,
    "desk:add-rating": Role.ADMIN,
}


def routes(patterns=None, prefix="/", namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, path, inner)
        else:
            yield f"{namespace}{each.name}", path, getattr(each.callback, "required_role", None)


def staff_routes():
    return [route for route in routes() if route[1].startswith("/desk/") or route[2]]


def test_every_staff_route_declares_a_role():
    assert [path for _, path, role in staff_routes() if role is None] == []


def test_the_desks_routes_have_the_roles_that_the_guide_states():
    declared = {name: role for name, _, role in routes() if name.startswith("desk:")}
    assert declared == dict.fromkeys(declared, Role.CHECKER) | ABOVE_CHECKER


@pytest.mark.parametrize("who", [None, "checker", "editor", "desk_admin"])
def test_every_route_against_every_role(client, request, who):
    user, claim = who and request.getfixturevalue(who), stored_verdict().claim
    if user:
        client.force_login(user)
    for name, pattern, role in staff_routes():
        path = re.sub("<[^>]+>", claim.public_id, re.sub("<int:[^>]+>", "1", pattern))
        for response in (client.get(path), client.post(path)):
            status, is_to_sign_in = (
                response.status_code,
                "/sign-in/" in response.get("Location", ""),
            )
            if user is None:
                assert is_to_sign_in, name
            elif user.has_role(role):
                assert status < 500 and status != 403 and not is_to_sign_in, (name, status)
            else:
                assert status == 403, name


@pytest.mark.parametrize(
    ("who", "status"), [("checker", 403), ("editor", 403), ("desk_admin", 200)]
)
def test_the_admin_is_for_admins(client, request, who, status):
    client.force_login(request.getfixturevalue(who))
    assert client.get("/admin/", follow=True).status_code == status


def test_sign_in_is_throttled_for_one_account_at_one_address(client, checker, editor, settings):
    def sign_in(user, password="a test password", **more):
        words = {"username": user.username, "password": password}
        return client.post("/sign-in/", words, **more)

    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in(checker, "wrong")
    refused = sign_in(checker)
    assert (refused.status_code, b"15 minutes" in refused.content) == (429, True)
    assert sign_in(checker, REMOTE_ADDR="127.0.0.2").status_code == 302
    assert sign_in(editor).status_code == 302
