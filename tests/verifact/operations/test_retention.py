from datetime import timedelta

import pytest
from django.utils import timezone

from claims.models import Submission
from evidence.models import Snapshot
from evidence.snapshots import store_snapshot
from evidence.types import Origin
from sources.fetching.models import CachedPage
from sources.types import Document
from tests.support.records import finished_check
from verifact.operations.retention import apply_retention

pytestmark = pytest.mark.django_db


def page(name, origin=Origin.WEB):
    return store_snapshot(Document(f"About {name}.", url=f"https://{name}.example/"), origin=origin)


def test_only_old_web_pages_that_nothing_refers_to_are_removed(settings):
    finished_check()
    Submission.objects.update(article=page("article"))
    page("manual", Origin.LIBRARY)
    CachedPage.objects.create(url=page("refetched").url, expires_at=timezone.now())
    unused = page("unused")
    Snapshot.objects.all().redact(created_at=timezone.now() - timedelta(days=91))
    page("recent")
    before = set(Snapshot.objects.values_list("pk", flat=True))

    settings.VERIFACT_RETAIN_UNCITED_DAYS = 0
    assert apply_retention() == 0
    settings.VERIFACT_RETAIN_UNCITED_DAYS = 90
    assert apply_retention() == 1
    assert before - set(Snapshot.objects.values_list("pk", flat=True)) == {unused.pk}
