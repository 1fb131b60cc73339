from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from accounts.admin_base import AuditedAdmin, ReadOnlyAdmin
from accounts.models import AuditEntry, User

# Roles take the place of groups and permissions.
admin.site.unregister(Group)
apps.get_app_config("axes").verbose_name = "Sign-ins"


@admin.register(User)
class MemberAdmin(AuditedAdmin, UserAdmin):
    list_display = ["username", "first_name", "last_name", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    fieldsets = [
        (None, {"fields": ["username", "password", "role", "is_active"]}),
        ("Byline and mail", {"fields": ["first_name", "last_name", "email"]}),
    ]
    add_fieldsets = (
        (None, {"fields": ["username", "role", "password1", "password2"]}),
        fieldsets[1],
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Another admin must do it, so that a desk always has one."""
        return ["role", "is_active"] if obj == request.user else []

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """History names its people, so an account is switched off and never deleted."""
        return False


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "action", "channel", "user", "partner", "target_type", "reason"]
    list_filter = ["channel", "action"]
    list_select_related = ["user", "partner"]
    search_fields = ["action", "reason", "user__username"]
