import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.module_loading import import_string

from claims.jobs import scheduler
from claims.jobs.models import PeriodicTask
from claims.jobs.scheduler import Scheduler


@pytest.fixture
def tasks(monkeypatch, transactional_db):
    functions = {}
    monkeypatch.setattr(scheduler, "import_string", functions.__getitem__)
    return functions


def tick(*schedulers):
    for thread in [thread for each in schedulers for thread in each.tick()]:
        thread.join()


def fall_due():
    PeriodicTask.objects.update(due_at=timezone.now() - timedelta(seconds=1))


def test_each_turn_goes_to_one_process(tasks):
    calls = []
    tasks["count"] = lambda: calls.append(1)
    schedulers = [Scheduler({"count": 3600}) for _ in range(3)]
    tick(*schedulers)
    tick(*schedulers)
    assert len(calls) == 1
    fall_due()
    tick(*schedulers)
    assert len(calls) == 2


def test_a_long_task_is_held_while_its_process_lives(tasks):
    released = threading.Event()
    tasks["slow"] = released.wait
    first, second = Scheduler({"slow": 1}), Scheduler({"slow": 1})
    running = first.tick()
    fall_due()
    assert (first.tick(), second.tick()) == ([], [])
    fall_due()
    running += second.tick()
    released.set()
    assert [thread.join() for thread in running] == [None, None]


def test_a_failure_is_recorded_and_stops_no_other_task(tasks):
    tasks.update(broken=lambda: 1 / 0, sound=lambda: None)
    tick(Scheduler({"broken": 60, "sound": 60}))
    errors = dict(PeriodicTask.objects.exclude(finished_at=None).values_list("name", "last_error"))
    assert errors == {"broken": "ZeroDivisionError: division by zero", "sound": ""}


def test_every_scheduled_task_exists(settings):
    assert all(callable(import_string(path)) for path in settings.VERIFACT_PERIODIC_TASKS)


def test_a_process_without_models_leaves_their_work_to_others(tasks, settings):
    assert settings.VERIFACT_PERIODIC_TASKS.keys() >= scheduler.NEED_MODELS
    calls = []
    tasks.update({name: lambda: calls.append(1) for name in scheduler.NEED_MODELS})
    tick(Scheduler(dict.fromkeys(tasks, 60), has_models=False))
    assert not calls
    tick(Scheduler(dict.fromkeys(tasks, 60)))
    assert calls
