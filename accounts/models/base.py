"""Traits that records in every app share."""

import secrets
from typing import Any, NoReturn, TypeVar

from django.db import models
from django.utils import timezone

Record = TypeVar("Record", bound=models.Model)


def new_public_id() -> str:
    # 128 random bits: an address that holds one cannot be guessed.
    return secrets.token_hex(16)


class PublicRecord(models.Model):
    """A record that the outside world knows by an opaque id."""

    public_id = models.CharField(max_length=32, unique=True, default=new_public_id, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False, db_index=True)

    class Meta:
        abstract = True


class ImmutableRecordError(RuntimeError):
    def __init__(self, model: type[models.Model]) -> None:
        super().__init__(f"{model.__name__} records are only ever added, never changed.")


class AppendOnlyQuerySet(models.QuerySet[Record]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise ImmutableRecordError(self.model)

    def delete(self) -> NoReturn:
        raise ImmutableRecordError(self.model)

    def redact(self, **blanked_fields: Any) -> int:
        """The one way to change history, for takedowns and erasure. The caller audits it."""
        return super().update(**blanked_fields)


class AppendOnly(models.Model):
    """History. Pair it with a manager made from AppendOnlyQuerySet."""

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise ImmutableRecordError(type(self))
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise ImmutableRecordError(type(self))
