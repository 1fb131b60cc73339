from django.contrib import admin

from accounts.admin_base import AuditedAdmin
from sources.models import Publisher, Tier


@admin.register(Tier)
class TierAdmin(AuditedAdmin):
    list_display = ["name", "weight", "description"]


@admin.register(Publisher)
class PublisherAdmin(AuditedAdmin):
    list_display = ["name", "pattern", "tier", "owner_group", "origin"]
    list_filter = ["tier", "origin"]
    search_fields = ["name", "pattern", "owner_group"]
