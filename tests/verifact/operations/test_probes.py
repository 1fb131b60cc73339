from datetime import date, timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from accounts.models import OPERATOR
from claims.models import Check, Verdict
from claims.sent import Sent
from claims.services.submissions import submit
from sources.search.models import ProviderUsage
from tests.support.records import finished_check

pytestmark = pytest.mark.django_db


def test_a_database_outage_fails_readiness_but_not_liveness(client):
    def refuse(*call):
        raise OperationalError("connection refused for secret-host")

    assert client.get("/ready").json() == {"status": "ok", "workers": 1}
    with connection.execute_wrapper(refuse):
        live, ready = client.get("/live"), client.get("/ready")
    assert (live.status_code, ready.status_code) == (200, 503)
    assert "secret-host" not in ready.text


@pytest.mark.parametrize(("token", "sent"), [("", "Bearer "), ("right", "Bearer wrong")])
def test_metrics_need_the_token(client, settings, token, sent):
    settings.VERIFACT_METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 401


def test_metrics_give_queue_age_stage_times_and_provider_errors(client, settings):
    settings.VERIFACT_METRICS_TOKEN = "right"
    finished_check()
    Verdict.objects.all().redact(timings={"reading": 1.5})
    waiting = submit(actor=OPERATOR, sent=Sent(claim="Water is wet."))
    Check.objects.filter(pk=waiting.pk).update(created_at=timezone.now() - timedelta(hours=1))
    for day in (1, 2):
        ProviderUsage.objects.create(provider="brave", day=date(2024, 1, day), calls=5, failures=2)

    page = client.get("/metrics", headers={"Authorization": "Bearer right"}).text

    values = {
        (sample.name, *sorted(sample.labels.values())): sample.value
        for family in text_string_to_metric_families(page)
        for sample in family.samples
    }
    assert values["verifact_queue_age_seconds", "interactive"] >= 3600
    assert values["verifact_queue_length", "batch"] == 0
    assert values["verifact_stage_seconds", "0.5", "reading"] == 1.5
    assert values["verifact_provider_errors_total", "brave"] == 4
    assert values["verifact_checks_total", "", "succeeded"] == 1
