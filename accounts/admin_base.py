"""What every admin page shares."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from accounts import audit
from accounts.models import Channel
from accounts.requests import actor_of


class AuditedAdmin(admin.ModelAdmin):
    """Writes each change to the audit log."""

    def log_addition(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        self._record(request, "added", obj)
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        self._record(request, "changed", obj, changes=message)
        return super().log_change(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        for record in queryset:
            self._record(request, "deleted", record)
        return super().log_deletions(request, queryset)

    def _record(self, request: HttpRequest, verb: str, record: Model, **details: Any) -> None:
        action = f"{record._meta.model_name}.{verb}"
        audit.record(actor_of(request, Channel.ADMIN), action, record, name=str(record), **details)


class ReadOnlyAdmin(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
