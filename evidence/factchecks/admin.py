from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.admin_base import AuditedAdmin
from evidence.factchecks.models import FactCheck, RatingPhrase, rating_table
from evidence.factchecks.store import remove_checks


@admin.register(RatingPhrase)
class RatingPhraseAdmin(AuditedAdmin):
    list_display = ["phrase", "meaning", "language"]
    list_filter = ["meaning", "language"]
    search_fields = ["phrase"]


@admin.register(FactCheck)
class FactCheckAdmin(AuditedAdmin):
    """Imported checks can be read and removed. The desk's own follow its publications."""

    list_display = ["__str__", "rating", "publisher", "published"]
    list_filter = ["language", "imported_from"]
    search_fields = ["claim", "title", "rating", "publisher", "url", "=external_id"]
    fields = [
        *("claim", "claimant", "claim_date", "rating", "meaning", "title", "body"),
        *("publisher", "url", "published", "language", "external_id", "imported_from"),
    ]

    @admin.display(description="Meaning, by the table")
    def meaning(self, check: FactCheck) -> str:
        return rating_table().meaning_of(check.rating).replace("_", " ").capitalize()

    def get_queryset(self, request: HttpRequest) -> QuerySet[FactCheck]:
        return super().get_queryset(request).filter(is_own=False)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: FactCheck) -> None:
        remove_checks(FactCheck.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[FactCheck]) -> None:
        remove_checks(queryset)
