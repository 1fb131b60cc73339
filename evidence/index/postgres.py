"""The server store: Postgres's full-text index for keywords, and pgvector's HNSW for vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connections

from evidence.index.fields import as_literal
from evidence.index.models import Space
from evidence.index.types import Clause
from verifact.nlp.embedder import Vectors

_LEAST_EXPLORED, _MOST_EXPLORED = 100, 1000


@dataclass(frozen=True)
class PostgresStore:
    alias: str

    def holding(self, clauses: Sequence[Clause]) -> list[list[int]]:
        if not clauses:
            return []
        queries = [" & ".join(f"'{term}'" for term in clause.terms) for clause in clauses]
        # Knowing a term and its limit, the planner would be tempted to scan the table.
        return self._column(
            "SET LOCAL jit = off;"
            "SELECT array(WITH found AS MATERIALIZED "
            "(SELECT id FROM index_entry WHERE lexemes @@ query) SELECT id FROM found LIMIT most) "
            "FROM unnest(%s::tsquery[], %s::integer[]) WITH ORDINALITY "
            "AS clause (query, most, place) ORDER BY place",
            [queries, [clause.limit for clause in clauses]],
        )

    def nearest(self, space: Space, vector: Vectors, limit: int) -> list[int]:
        explored = min(max(2 * limit, _LEAST_EXPLORED), _MOST_EXPLORED)
        # The iterative scan goes on past removed rows that vacuum has not yet cleared.
        return self._column(
            f"SET LOCAL hnsw.ef_search = {explored};"
            "SET LOCAL hnsw.iterative_scan = relaxed_order;"
            f"SELECT entry_id FROM index_vector WHERE space_id = {space.pk:d} "
            f"ORDER BY numbers::halfvec({space.dimensions:d}) <#> %s::halfvec LIMIT %s",
            [as_literal(vector), limit],
        )

    def open_space(self, space: Space) -> None:
        # An index of its own, so that a small collection is never lost among a large one's vectors.
        with self._cursor() as cursor:
            cursor.execute(
                f"CREATE INDEX IF NOT EXISTS {_index_name(space)} ON index_vector USING hnsw "
                f"((numbers::halfvec({space.dimensions:d})) halfvec_ip_ops) "
                f"WHERE space_id = {space.pk:d}"
            )

    def close_space(self, space: Space) -> None:
        with self._cursor() as cursor:
            cursor.execute(f"DROP INDEX IF EXISTS {_index_name(space)}")

    def _column(self, statements: str, parameters: list[Any]) -> list[Any]:
        """Of the last statement. Sent together they are one transaction, and one round trip."""
        with self._cursor() as cursor:
            cursor.execute(statements, parameters)
            while cursor.nextset():
                pass
            return [row[0] for row in cursor.fetchall()]

    def _cursor(self) -> Any:
        return connections[self.alias].cursor()


def _index_name(space: Space) -> str:
    return f"index_vector_space_{space.pk:d}"
