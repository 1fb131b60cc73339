"""Order, leases, deadlines and cancelling. These checks have no evidence, so no model runs."""

import threading
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from accounts import pauses
from accounts.models import OPERATOR, Actor, Channel
from claims.jobs import heartbeat, runner, stopping
from claims.jobs.cancelling import cancel_check
from claims.jobs.embedded import EmbeddedWorker
from claims.jobs.lease import Lease, LeaseLostError
from claims.jobs.runner import run_check, run_next
from claims.jobs.sweeper import sweep
from claims.jobs.turns import next_check_id
from claims.jobs.waiting import run_now, wait_for
from claims.models import Check
from claims.sent import Sent
from claims.services.submissions import submit
from verifact.errors import NotAllowedError, PausedError

pytestmark = pytest.mark.django_db
in_threads = pytest.mark.django_db(transaction=True)


def queued(actor=OPERATOR, **options):
    return submit(
        actor=actor, sent=Sent(claim="The bridge opened in 1932.", documents=()), **options
    )


def fall_silent(check):
    Check.objects.filter(pk=check.pk).update(heartbeat_at=timezone.now() - timedelta(minutes=5))


def state(check):
    check.refresh_from_db()
    return check.status, check.verdicts.count(), check.events.count()


@pytest.fixture
def meanwhile(monkeypatch):
    """Have something happen, once, between a check's reading and its storing."""

    def arrange(action):
        check_claim = runner.check_claim

        def interrupted(*args, **kwargs):
            monkeypatch.setattr(runner, "check_claim", check_claim)
            outcome = check_claim(*args, **kwargs)
            action()
            return outcome

        monkeypatch.setattr(runner, "check_claim", interrupted)

    return arrange


def test_urgent_checks_go_first_and_senders_take_turns(partner, other_partner):
    first, second = (Actor(Channel.API, partner=each) for each in (partner, other_partner))
    recheck = queued(priority=Check.Priority.RECHECK)
    large = [queued(first, priority=Check.Priority.BATCH) for _ in range(4)]
    small = [queued(second, priority=Check.Priority.BATCH) for _ in range(2)]
    interactive = queued(first)
    order = []
    while check_id := next_check_id():
        Lease.take(check_id).finish()
        order.append(check_id)
    expected = [interactive, large[0], small[0], large[1], small[1], *large[2:], recheck]
    assert order == [check.pk for check in expected]


def test_a_job_delivered_twice_is_done_once():
    check = queued()
    assert (run_check(check.pk), run_check(check.pk)) == (True, False)
    assert state(check) == ("succeeded", 1, 1)


def test_only_a_silent_workers_check_is_recovered():
    dead, alive = queued(), queued()
    lost, _ = Lease.take(dead.pk), Lease.take(alive.pk)
    fall_silent(dead)
    sweep()
    assert (state(dead)[0], state(alive)[0]) == ("queued", "running")
    with pytest.raises(LeaseLostError):
        lost.finish()


def test_a_worker_that_was_given_up_for_dead_stores_nothing(meanwhile):
    check = queued()
    meanwhile(lambda: (fall_silent(check), sweep(), run_next()))
    run_check(check.pk)
    assert state(check) == ("succeeded", 1, 1)
    assert check.attempts == 2


def test_a_check_that_keeps_killing_its_worker_fails_with_the_reason(settings):
    check = queued()
    for _ in range(settings.VERIFACT_JOB_ATTEMPTS):
        assert Lease.take(check.pk)
        fall_silent(check)
        sweep()
    assert state(check) == ("failed", 0, 1)
    assert (check.error_code, "started 3 times" in check.error_message) == ("crashed", True)


def test_a_cancelled_check_gets_no_verdict(meanwhile):
    waiting, running = queued(), queued()
    assert cancel_check(waiting, OPERATOR)
    meanwhile(lambda: cancel_check(running, OPERATOR))
    while run_next():
        pass
    assert state(waiting) == state(running) == ("cancelled", 0, 0)
    assert not cancel_check(running, OPERATOR)


def test_a_partner_cannot_cancel_anothers_check(partner, other_partner):
    check = queued(Actor(Channel.API, partner=partner))
    with pytest.raises(NotAllowedError):
        cancel_check(check, Actor(Channel.API, partner=other_partner))


def test_nothing_runs_while_checking_is_paused():
    check = queued()
    pauses.set_paused(pauses.CHECKING, True, actor=OPERATOR)
    assert not run_next()
    with pytest.raises(PausedError):
        run_now(check)


@in_threads
def test_a_lost_database_connection_is_not_the_checks_failure(meanwhile):
    def drop():
        raise OperationalError("server closed the connection")

    check = queued()
    meanwhile(drop)
    run_next()
    assert state(check) == ("queued", 0, 0)
    run_next()
    assert state(check) == ("succeeded", 1, 1)


@in_threads
def test_racing_workers_share_the_checks_without_repeating_one():
    def work():
        while run_next():
            pass
        connection.close()

    checks = [queued() for _ in range(8)]
    workers = [threading.Thread(target=work) for _ in range(4)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert [state(check) for check in checks] == [("succeeded", 1, 1)] * 8


@in_threads
def test_a_hung_check_fails_at_its_deadline_and_the_queue_moves_on(
    settings, meanwhile, monkeypatch
):
    settings.VERIFACT_JOB_DEADLINE_SECONDS = 1
    monkeypatch.setattr(heartbeat, "GRACE_SECONDS", 0.1)
    hanging, released = threading.Event(), threading.Event()
    meanwhile(lambda: (hanging.set(), released.wait(120)))
    hung = queued()
    EmbeddedWorker().start()
    try:
        assert wait_for(hung, seconds=120).error_code == "timed_out"
        settings.VERIFACT_JOB_DEADLINE_SECONDS = 600
        hanging.wait(10)
        assert wait_for(queued(), seconds=120).status == "succeeded"
    finally:
        released.set()
        for thread in threading.enumerate():
            if isinstance(thread, EmbeddedWorker):
                thread.stop()
    assert state(hung) == ("failed", 0, 1)


def test_stopping_hands_back_a_slow_check_without_counting_the_attempt(meanwhile, monkeypatch):
    exits, released = [], threading.Event()
    monkeypatch.setattr(stopping, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(stopping, "_exit_at_once", lambda: exits.append(True))
    slow = threading.Thread(target=released.wait)
    slow.start()
    check = queued()
    meanwhile(lambda: stopping.finish_or_hand_back(slow))
    run_check(check.pk)
    released.set()
    assert (state(check), check.attempts, exits) == (("queued", 0, 0), 0, [True])
