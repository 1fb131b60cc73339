import json
import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core import serializers
from django.core.management import call_command
from django.utils import timezone

from accounts.models import OPERATOR, AuditEntry, Partner
from claims.api import keys
from claims.api.models import ApiKey, Scope
from claims.api.schema import document
from verifact.errors import InvalidInputError

KEYED = [
    (method, path.format(id="0" * 32), re.search(r"scope `(\w+)`", operation["description"])[1])
    for path, methods in document()["paths"].items()
    for method, operation in methods.items()
    if path.startswith("/api/v1/")
]


@pytest.fixture
def status_with(anyone):
    def status(secret):
        return anyone.get(
            "/api/v1/checks", headers={"Authorization": f"Bearer {secret}"}
        ).status_code

    return status


def api_key(*arguments):
    output = StringIO()
    call_command("api_key", *arguments, "--json", stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_every_operation_needs_a_key_with_its_scope(anyone, desk_admin, caller_for, partner):
    anyone.force_login(desk_admin)
    assert len(KEYED) > 15
    for method, path, scope in KEYED:
        assert anyone.generic(method.upper(), path).status_code == 401
        lacking = caller_for(partner, scopes=[each for each in Scope.values if each != scope])
        assert lacking.generic(method.upper(), path).status_code == 403


def test_a_key_is_stored_nowhere(api):
    stored = serializers.serialize("json", [*ApiKey.objects.all(), *AuditEntry.objects.all()])
    assert api.secret[16:] not in stored


def test_a_replaced_key_lasts_until_the_overlap_ends(api, status_with):
    _, secret = keys.rotate_key(actor=OPERATOR, key=api.key, overlap=timedelta(hours=1))
    assert (status_with(api.secret), status_with(secret)) == (200, 200)
    ApiKey.objects.exclude(expires_at=None).update(expires_at=timezone.now())
    assert (status_with(api.secret), status_with(secret)) == (401, 200)


def test_switching_a_partner_off_stops_all_its_keys(api, sandbox, partner, status_with):
    Partner.objects.filter(pk=partner.pk).update(is_active=False)
    assert (status_with(api.secret), status_with(sandbox.secret)) == (401, 401)


def test_the_rate_is_the_keys_own_and_survives_rotation(caller_for, partner, api, status_with):
    slow = caller_for(partner, requests_per_minute=2)
    assert [status_with(slow.secret) for _ in range(3)] == [200, 200, 429]
    assert status_with(keys.rotate_key(actor=OPERATOR, key=slow.key)[1]) == 429
    assert status_with(api.secret) == 200


def test_the_quota_counts_each_check_and_leaves_reading_alone(caller_for, partner):
    api = caller_for(partner, checks_per_day=3)
    batch = {"items": [{"claim": "One claim"}, {"claim": "Another"}]}
    assert api.post("/api/v1/batches", batch).status_code == 202
    refused = api.post("/api/v1/batches", batch)
    assert (refused.status_code, refused.json()["error"]["code"]) == (429, "quota_exceeded")
    assert int(refused["Retry-After"]) > 3600
    assert api.check()["status"] == "queued"
    assert len(api.ids("checks")) == 3


def test_the_command_creates_rotates_lists_and_revokes(status_with):
    [first] = api_key("create", "Daily News", "--scopes", "read", "--checks-per-day", "9")
    [second] = api_key("rotate", first["hint"], "--overlap-hours", "0")
    assert (second["scopes"], second["checks_per_day"]) == (["read"], 9)
    assert (status_with(first["key"]), status_with(second["key"])) == (401, 200)
    api_key("revoke", second["key"])
    assert status_with(second["key"]) == 401
    assert [(k["state"], "key" in k) for k in api_key("list")] == [
        ("expired", False),
        ("revoked", False),
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        ("create", " "),
        ("create", "News", "--scopes", "everything"),
        ("create", "News", "--checks-per-day", "0"),
        ("revoke", "vf_live_"),
    ],
)
def test_the_command_refuses_nonsense_and_leaves_nothing(db, arguments):
    with pytest.raises(InvalidInputError):
        api_key(*arguments)
    assert not Partner.objects.exists()


def test_the_admin_shows_a_key_once_and_can_end_it(client, desk_admin, partner, status_with):
    client.force_login(desk_admin)
    keys_page = "/admin/api/apikey/"
    terms = {"scopes": ["read"], "requests_per_minute": 50, "checks_per_day": 5}
    shown = client.post(f"{keys_page}add/", {**terms, "partner": partner.pk, "is_test": "on"})
    [secret] = re.findall(r"vf_test_\w{64}", shown.text)
    assert status_with(secret) == 200
    assert "no-store" in shown["Cache-Control"]

    key = ApiKey.objects.get()
    assert secret not in client.get(f"{keys_page}{key.pk}/change/").text
    client.post(f"{keys_page}{key.pk}/change/", {**terms, "scopes": ["submit"]})
    assert status_with(secret) == 403

    replaced = client.post(keys_page, {"action": "rotate", "_selected_action": key.pk})
    assert re.findall(r"vf_test_\w{64}", replaced.text) not in ([], [secret])
    client.post(keys_page, {"action": "revoke", "_selected_action": key.pk})
    assert status_with(secret) == 401
    assert "(test " not in client.get("/admin/accounts/partner/").text
