"""Checks of the data folder and the database."""

import shutil
from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.db import Error, connection

from verifact.diagnosis import Diagnosis, Health
from verifact.migrating import pending_migrations

LOW_DISK_BYTES = 1024**3


def checks(*, live: bool) -> Iterator[Diagnosis]:
    yield _folder()
    yield _database()


def _folder() -> Diagnosis:
    free = shutil.disk_usage(settings.VERIFACT_HOME).free
    detail = f"{settings.VERIFACT_HOME}, {free / 1024**3:.1f} GB free"
    if free < LOW_DISK_BYTES:
        remedy = "Free some space, or move the folder and set VERIFACT_HOME."
        return Diagnosis("Storage", "Data folder", Health.WARNING, detail, remedy)
    return Diagnosis("Storage", "Data folder", Health.OK, detail)


def _database() -> Diagnosis:
    found = partial(Diagnosis, "Storage", "Database")
    try:
        pending = pending_migrations()
    except Error as error:
        reason = str(error).strip().partition("\n")[0]
        return found(Health.FAILED, reason, "Check DATABASE_URL, and that the server is running.")
    if pending:
        return found(Health.FAILED, f"{pending} migrations pending", "Run `verifact migrate`.")
    return found(Health.OK, f"{connection.display_name}, up to date")
