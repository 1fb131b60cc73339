from functools import cache

from django.db import DEFAULT_DB_ALIAS, connections

from evidence.index.postgres import PostgresStore
from evidence.index.sqlite import SqliteStore
from evidence.index.types import Store


@cache
def get_store(alias: str = DEFAULT_DB_ALIAS) -> Store:
    return PostgresStore(alias) if connections[alias].vendor == "postgresql" else SqliteStore()
