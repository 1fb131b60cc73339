from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group

from accounts.admin_base import AuditedAdmin, ReadOnlyAdmin
from accounts.models import AuditEntry, User

# Roles take the place of groups and permissions.
admin.site.unregister(Group)


@admin.register(User)
class MemberAdmin(AuditedAdmin, UserAdmin):
    list_display = ["username", "first_name", "last_name", "role", "is_active", "last_login"]
    list_filter = ["role", "is_active"]
    fieldsets = [
        (None, {"fields": ["username", "password", "role", "is_active"]}),
        ("Byline and mail", {"fields": ["first_name", "last_name", "email"]}),
    ]
    add_fieldsets = ((None, {"fields": ("username", "role", "password1", "password2")}),)


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "action", "channel", "user", "partner", "target_type", "reason"]
    list_filter = ["channel", "action"]
    list_select_related = ["user", "partner"]
    search_fields = ["action", "reason", "user__username"]
