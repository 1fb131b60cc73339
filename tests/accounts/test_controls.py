from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import audit, pauses
from accounts.models import OPERATOR, AuditEntry, ImmutableRecordError, RateWindow
from accounts.ratelimit import Allowance, forget_ended_windows, spend
from accounts.requests import client_address
from verifact.errors import RateLimitedError

pytestmark = pytest.mark.django_db


def end_windows():
    RateWindow.objects.update(ends_at=timezone.now() - timedelta(seconds=1))


def test_an_allowance_runs_out_for_one_key_and_comes_back():
    spend("first", Allowance(2, 60), cost=2)
    with pytest.raises(RateLimitedError, match="2 a minute") as refusal:
        spend("first", Allowance(2, 60))
    assert 0 < refusal.value.retry_after <= 60
    spend("second", Allowance(2, 60))
    end_windows()
    spend("first", Allowance(2, 60))


def test_a_refused_call_uses_none_of_the_longer_allowance():
    allowances = Allowance(1, 60), Allowance(100, 3600)
    spend("caller", *allowances)
    with pytest.raises(RateLimitedError):
        spend("caller", *allowances)
    assert list(RateWindow.objects.values_list("used", flat=True)) == [1, 1]


def test_addresses_are_not_stored_and_old_windows_go():
    spend("check:192.0.2.7", Allowance(1, 60))
    assert "192.0.2.7" not in RateWindow.objects.get().key
    end_windows()
    forget_ended_windows()
    assert not RateWindow.objects.exists()


@pytest.mark.parametrize(
    ("proxies", "forwarded", "peer", "expected"),
    [
        (0, "198.51.100.1", "192.0.2.7", "192.0.2.7"),
        (1, "198.51.100.1", "192.0.2.7", "198.51.100.1"),
        (1, "203.0.113.9, 198.51.100.1", "192.0.2.7", "198.51.100.1"),
        (2, "", "192.0.2.7", "192.0.2.7"),
        (0, "", "2001:db8::1:2", "2001:db8::"),
        (0, "", "::ffff:192.0.2.7", "192.0.2.7"),
    ],
)
def test_only_trusted_proxies_name_the_client(rf, settings, proxies, forwarded, peer, expected):
    settings.VERIFACT_TRUSTED_PROXIES = proxies
    assert client_address(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded, REMOTE_ADDR=peer)) == expected


def test_the_audit_log_cannot_be_changed(editor):
    entry = audit.record(OPERATOR, "user.noted", editor, reason="why", day=timezone.now().date())
    assert list(audit.history(editor)) == [entry]
    entries = AuditEntry.objects.all()
    for change in (entry.save, entry.delete, entries.delete, lambda: entries.update(reason="")):
        with pytest.raises(ImmutableRecordError):
            change()


def test_pausing_is_audited_once():
    for paused in (True, True, False):
        pauses.set_paused(pauses.CHECKING, paused, actor=OPERATOR)
        assert pauses.is_paused(pauses.CHECKING) is paused
    assert [entry.action for entry in AuditEntry.objects.order_by("id")] == ["paused", "resumed"]
