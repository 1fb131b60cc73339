import threading

import pytest
from django.db import connection, transaction
from django.db.backends.signals import connection_created

from accounts.models import Partner
from tests.support.installation import wait_until
from verifact.operations import write_turns

pytestmark = [
    pytest.mark.skipif(connection.vendor != "sqlite", reason="Postgres keeps its own queue."),
    pytest.mark.django_db(transaction=True),
]


@pytest.fixture(autouse=True)
def _taking_turns():
    write_turns.take_turns()
    yield
    connection_created.disconnect(write_turns._join)


def in_a_thread(work):
    def run():
        work()
        connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    return thread


def test_a_waiting_writer_holds_up_neither_readers_nor_the_transaction_before_it():
    read = []
    with connection.execute_wrapper(write_turns._in_turn), transaction.atomic():
        waiting = in_a_thread(lambda: Partner.objects.create(name="Second"))
        wait_until(write_turns._next_in_line.locked, "the writer to wait", seconds=20)
        in_a_thread(lambda: read.append(Partner.objects.count())).join(20)
        Partner.objects.create(name="First")
    waiting.join()

    assert read == [0]
    assert [each.name for each in Partner.objects.order_by("pk")] == ["First", "Second"]
    assert not write_turns._next_in_line.locked()
