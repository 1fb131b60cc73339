from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models.functions import Now

PRESENCE_SECONDS = 5


class PeriodicTask(models.Model):
    """Whichever process moves `due_at` on has the turn."""

    name = models.CharField(max_length=200, primary_key=True)
    due_at = models.DateTimeField(db_default=Now())
    turn = models.CharField(max_length=32, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    last_error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gte=Now() - timedelta(seconds=4 * PRESENCE_SECONDS))


class Worker(models.Model):
    """A `verifact worker` process, as it last reported itself."""

    name = models.CharField(max_length=300, primary_key=True)
    seen_at = models.DateTimeField()
    loaded_models = models.JSONField(default=list)

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
