from django.db import connection

from evidence.index.postgres import PostgresStore
from evidence.index.sqlite import SqliteStore
from evidence.index.types import Store

_STORES: dict[str, Store] = {"sqlite": SqliteStore(), "postgresql": PostgresStore()}


def get_store() -> Store:
    return _STORES[connection.vendor]
