from typing import Any

import numpy as np
from django.db import models

from verifact.nlp.embedder import Vectors


def as_literal(vector: Vectors) -> str:
    """pgvector's text form."""
    return f"[{','.join(f'{number:.5g}' for number in vector.tolist())}]"


class VectorField(models.Field):
    """Half-precision numbers: pgvector's `halfvec` on Postgres, and raw bytes on SQLite."""

    def db_type(self, connection: Any) -> str:
        return "halfvec" if connection.vendor == "postgresql" else "blob"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str | bytes:
        vector = np.asarray(value, "<f2")
        return as_literal(vector) if connection.vendor == "postgresql" else vector.tobytes()

    def select_format(self, compiler: Any, sql: str, params: Any) -> tuple[str, Any]:
        is_postgres = compiler.connection.vendor == "postgresql"
        # The binary form, less its header: parsing decimal text would cost more than the search.
        return (f"substring(halfvec_send({sql}) from 5)" if is_postgres else sql), params

    def from_db_value(self, value: bytes, expression: Any, connection: Any) -> Vectors:
        byte_order = ">" if connection.vendor == "postgresql" else "<"
        return np.frombuffer(value, f"{byte_order}f2").astype(np.float32)
