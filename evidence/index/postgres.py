"""The server store: Postgres's full-text index for keywords, and pgvector's HNSW for vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connections, transaction

from evidence.index.fields import as_literal
from evidence.index.models import Space
from verifact.nlp.embedder import Vectors

_LEAST_EXPLORED, _MOST_EXPLORED = 100, 1000


@dataclass(frozen=True)
class PostgresStore:
    alias: str

    def holding(self, terms: Sequence[str], limit: int) -> list[int]:
        with self._cursor() as cursor:
            # Materialised, or the limit would tempt the planner to scan the table.
            cursor.execute(
                "WITH found AS MATERIALIZED "
                "(SELECT id FROM index_entry WHERE lexemes @@ %s::tsquery) "
                "SELECT array(SELECT id FROM found LIMIT %s)",
                [" & ".join(f"'{term}'" for term in terms), limit],
            )
            return list(cursor.fetchone()[0])

    def nearest(self, space: Space, vector: Vectors, limit: int) -> list[int]:
        explored = min(max(2 * limit, _LEAST_EXPLORED), _MOST_EXPLORED)
        with transaction.atomic(self.alias), self._cursor() as cursor:
            # The iterative scan goes on past removed rows that vacuum has not yet cleared.
            cursor.execute(
                f"SET LOCAL hnsw.ef_search = {explored};"
                "SET LOCAL hnsw.iterative_scan = relaxed_order"
            )
            cursor.execute(
                f"SELECT entry_id FROM index_vector WHERE space_id = {space.pk:d} "
                f"ORDER BY numbers::halfvec({space.dimensions:d}) <#> %s::halfvec LIMIT %s",
                [as_literal(vector), limit],
            )
            return [row[0] for row in cursor.fetchall()]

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

    def _cursor(self) -> Any:
        return connections[self.alias].cursor()


def _index_name(space: Space) -> str:
    return f"index_vector_space_{space.pk:d}"
