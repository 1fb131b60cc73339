"""Copy every table of one database into another, whatever apps are installed."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import DataError, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

from accounts.models import Partner, User
from claims.models import Submission
from evidence.index.models import Collection, Space
from evidence.index.stores import get_store
from evidence.library.models import COLLECTIONS, SAMPLE_SOURCE, LibraryDocument
from verifact.errors import VeriFactError

# Few, because a row may hold a whole PDF.
_ROWS_AT_ONCE = 50


def every_table() -> list[type[Model]]:
    """Many-to-many tables too. Order is of no account: foreign keys are checked at commit."""
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


@contextmanager
def attached(file: Path) -> Iterator[str]:
    """The alias under which a SQLite file can be queried meanwhile."""
    alias = f"file_{secrets.token_hex(4)}"
    database = {"default": {**settings.VERIFACT_EMBEDDED_DATABASE, "NAME": file}}
    connections[alias] = DatabaseWrapper(connections.configure_settings(database)["default"], alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def is_in_use() -> bool:
    """Whether the database holds more than set-up leaves: starting lists and the sample."""
    own_work = (
        User.objects.all(),
        Partner.objects.all(),
        Submission.objects.all(),
        LibraryDocument.objects.exclude(source=SAMPLE_SOURCE),
        Collection.objects.exclude(name__in=COLLECTIONS.values()).filter(size__gt=0),
    )
    return any(rows.exists() for rows in own_work)


def copy_database(
    *, source: str, target: str, on_table: Callable[[type[Model], int], None] = lambda *_: None
) -> int:
    """Replace the target's rows with the source's, ids and all, or change nothing.

    Both are aliases of fully migrated databases. Returns the number of rows.
    """
    into, tables = connections[target], every_table()
    total = 0
    with transaction.atomic(source), transaction.atomic(target), into.cursor() as cursor:
        _hold_still(source)
        for space in Space.objects.using(target):
            get_store(target).close_space(space)
        names = [model._meta.db_table for model in tables]
        into.ops.execute_sql_flush(into.ops.sql_flush(no_style(), names))
        for model in tables:
            rows = _copy_table(model, source, target)
            on_table(model, rows)
            total += rows
        into.check_constraints()
        for statement in into.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
        for space in Space.objects.using(target):
            get_store(target).open_space(space)
        cursor.execute("ANALYZE")
    return total


def _hold_still(alias: str) -> None:
    """Every table is read as of one moment. On SQLite, the transaction alone sees to that."""
    if connections[alias].vendor == "postgresql":
        with connections[alias].cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def _copy_table(model: type[Model], source: str, target: str) -> int:
    into = connections[target]
    quoted = into.ops.quote_name
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({marks})"
    stored = model._base_manager.using(source).order_by("pk")
    rows = stored.values_list(*(field.attname for field in fields)).iterator(_ROWS_AT_ONCE)
    copied = 0
    with into.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            values = [
                [f.get_db_prep_save(value, into) for f, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            try:
                cursor.executemany(statement, values)
            except DataError as error:
                raise VeriFactError(
                    f"Nothing was copied: a row of {model._meta.db_table} does not fit. {error}"
                ) from error
            copied += len(batch)
    return copied
