from accounts.models.base import AppendOnly, AppendOnlyQuerySet, ImmutableRecordError, PublicRecord
from accounts.models.controls import AuditEntry, Pause, RateWindow
from accounts.models.ownership import (
    OPERATOR,
    WORKER,
    Actor,
    Channel,
    Owned,
    OwnedQuerySet,
    Visibility,
)
from accounts.models.people import Partner, Role, User

__all__ = [
    "OPERATOR",
    "WORKER",
    "Actor",
    "AppendOnly",
    "AppendOnlyQuerySet",
    "AuditEntry",
    "Channel",
    "ImmutableRecordError",
    "Owned",
    "OwnedQuerySet",
    "Partner",
    "Pause",
    "PublicRecord",
    "RateWindow",
    "Role",
    "User",
    "Visibility",
]
