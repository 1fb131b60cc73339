import base64
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone
from standardwebhooks import Webhook, WebhookVerificationError

from accounts.models import Partner
from claims.api.models import Delivery, Endpoint
from claims.api.webhooks import sending
from claims.api.webhooks.sending import send_due
from tests.support.web import Answer


class Receiver:
    """A partner's server, with its endpoint."""

    def __init__(self, web, caller, **fields):
        self.answer, self.requests, self.caller = Answer(204), [], caller
        url = web.route("POST", f"/hook/{caller.key.pk}", self._receive)
        made = caller.post("/api/v1/webhooks", {"url": url, **fields})
        self.path, self.secret = made["Location"], made.json()["secret"]

    def _receive(self, request):
        self.requests.append(request)
        return self.answer

    def verified(self, secret=None):
        last = self.requests[-1]
        return Webhook(secret or self.secret).verify(last.body, dict(last.headers))

    def log(self):
        return self.caller.get(f"{self.path}/deliveries").json()["results"]


@pytest.fixture
def receiver(transactional_db, web, sandbox):
    web.use()
    return Receiver(web, sandbox)


def skip_ahead():
    Delivery.objects.exclude(next_attempt_at=None).update(next_attempt_at=timezone.now())
    Endpoint.objects.update(resting_until=timezone.now())


def test_signatures_match_the_specification(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromtimestamp(1_700_000_000.9, UTC))
    secret = "whsec_" + base64.b64encode(b"0123456789abcdef01234567").decode()
    headers = sending.signed_headers(Endpoint(secret=secret), "msg_1", b'{"a":1}')
    assert headers["webhook-signature"] == "v1,WUgAXU8H0NQ1/7M+TtMwKma2b74a3/TCgekiM3YUdN8="
    assert headers["webhook-timestamp"] == "1700000000"


def test_a_change_is_sent_once_signed_and_only_to_its_partner(receiver, web, sandbox, other_api):
    stranger = Receiver(web, other_api)
    sandbox.check(external_id="Hà Nội")

    def as_another_process(_):
        send_due()
        connection.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(as_another_process, range(3)))
    assert (len(receiver.requests), stranger.requests) == (1, [])
    assert [receiver.verified()] == sandbox.results("changes")
    [delivery] = receiver.log()
    assert (delivery["status"], delivery["attempts"][0]["http_status"]) == ("delivered", 204)
    assert "secret" not in sandbox.get(receiver.path).json()


def test_retries_spread_over_days_end_and_can_be_replayed(receiver, sandbox):
    receiver.answer = Answer(500)
    sandbox.check()
    waits = []
    while not waits or waits[-1]:
        skip_ahead()
        send_due()
        due = Delivery.objects.get().next_attempt_at
        waits.append(due and due - timezone.now())
    assert sum(waits[:-1], timedelta()) > timedelta(days=3)
    [delivery] = receiver.log()
    assert (delivery["status"], len(delivery["attempts"])) == ("failed", 10)

    receiver.answer = Answer(200)
    sandbox.post(f"/api/v1/deliveries/{delivery['id']}/replay")
    send_due()
    assert receiver.log()[0]["status"] == "delivered"
    assert {r.headers["webhook-id"] for r in receiver.requests} == {delivery["change_id"]}


def test_the_receivers_answers_are_heeded(receiver, sandbox):
    receiver.answer = Answer(429, headers={"Retry-After": "900"})
    sandbox.check(), sandbox.check()
    send_due()
    assert len(receiver.requests) == 1
    assert Endpoint.objects.get().resting_until > timezone.now() + timedelta(seconds=800)

    receiver.answer = Answer(307, headers={"Location": "/elsewhere"})
    skip_ahead()
    send_due()
    assert {delivery["status"] for delivery in receiver.log()} == {"pending"}

    receiver.answer = Answer(410)
    skip_ahead()
    send_due()
    assert not sandbox.get(receiver.path).json()["is_active"]

    receiver.answer = Answer(200)
    sandbox.patch(receiver.path, {"is_active": True})
    send_due()
    assert {delivery["status"] for delivery in receiver.log()} == {"failed", "delivered"}


def test_both_secrets_verify_for_a_day(receiver, sandbox):
    new = sandbox.post(f"{receiver.path}/rotate").json()["secret"]
    sandbox.check()
    send_due()
    assert receiver.verified() == receiver.verified(new)
    Endpoint.objects.update(former_secret_expires_at=timezone.now())
    sandbox.check()
    send_due()
    assert receiver.verified(new)
    with pytest.raises(WebhookVerificationError):
        receiver.verified()


def test_nothing_unwanted_is_sent(receiver, sandbox, partner, settings):
    sandbox.patch(receiver.path, {"events": ["check.failed"]})
    sandbox.check()
    send_due()
    assert receiver.log() == []

    sandbox.check("test:failed")
    settings.VERIFACT_FETCH_ALLOW = []
    for settings.VERIFACT_OFFLINE in (False, True):
        skip_ahead()
        send_due()
    private, offline = (attempt["error"] for attempt in receiver.log()[0]["attempts"])
    assert "offline" in offline and "offline" not in private

    settings.VERIFACT_FETCH_ALLOW = ["127.0.0.1"]
    Partner.objects.filter(pk=partner.pk).update(is_active=False)
    skip_ahead()
    send_due()
    assert receiver.requests == []

    Partner.objects.update(is_active=True)
    send_due()
    assert receiver.verified()["type"] == "check.failed"


def test_an_address_that_cannot_be_sent_to_is_refused_at_once(api, web):
    own = web.url("/hook", host=1)
    port = own.removeprefix("http://127.0.0.1")
    for url in (own, f"http://localhost{port}", f"http://[::1]{port}", "ftp://a.example", "", "a"):
        assert api.post("/api/v1/webhooks", {"url": url}).json()["error"]["field"] == "url"
    assert api.ids("webhooks") == []


def test_endpoints_are_limited_and_can_be_deleted(api):
    made = [api.post("/api/v1/webhooks", {"url": "https://news.example/"}) for _ in range(11)]
    assert made[-1].status_code == 409
    assert api.delete(made[0]["Location"]).status_code == 204
    assert len(api.ids("webhooks")) == 9
