from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin_base import ReadOnlyAdmin
from accounts.models import Channel
from accounts.requests import actor_of
from sources.search import metering
from sources.search.models import ProviderState, ProviderUsage


@admin.register(ProviderState)
class ProviderStateAdmin(ReadOnlyAdmin):
    list_display = ["name", "last_success_at", "failures_in_a_row", "resting_until", "last_error"]
    actions = ["end_rest"]

    @admin.action(description="Call the selected providers again", permissions=["resume"])
    def end_rest(self, request: HttpRequest, queryset: QuerySet[ProviderState]) -> None:
        for state in queryset:
            metering.end_rest(state.name, actor=actor_of(request, Channel.ADMIN))
        self.message_user(request, "They will be called again, once any Retry-After has passed.")

    def has_resume_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("search.change_providerstate")


@admin.register(ProviderUsage)
class ProviderUsageAdmin(ReadOnlyAdmin):
    list_display = ["day", "provider", "calls", "failures", "cache_hits"]
    list_filter = ["provider"]
    date_hierarchy = "day"
