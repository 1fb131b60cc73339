"""Whether a database's tables are those that this code expects."""

from django.db import connections
from django.db.migrations.executor import MigrationExecutor


def pending_migrations(alias: str = "default") -> int:
    executor = MigrationExecutor(connections[alias])
    return len(executor.migration_plan(executor.loader.graph.leaf_nodes()))
