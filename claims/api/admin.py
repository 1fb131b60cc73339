from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from accounts.admin_base import AuditedAdmin, ReadOnlyAdmin
from accounts.models import Channel, Partner
from accounts.requests import actor_of
from claims.api import keys
from claims.api.models import ApiKey, Attempt, Delivery, Endpoint, Scope
from claims.api.webhooks.endpoints import replay
from verifact.errors import ConflictError

REAL_PARTNERS = Partner.objects.filter(stands_in_for=None).order_by("name")


class KeptAdmin(AuditedAdmin):
    """History refers to these records, so they are switched off and never deleted."""

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Partner)
class PartnerAdmin(KeptAdmin):
    list_display = ["name", "is_active", "created_at"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Partner]:
        return REAL_PARTNERS.all()


class KeyForm(forms.ModelForm):
    partner = forms.ModelChoiceField(
        REAL_PARTNERS, help_text="Add a new one under Accounts, Partners."
    )
    scopes = forms.MultipleChoiceField(
        choices=Scope.choices, initial=Scope.values, widget=forms.CheckboxSelectMultiple
    )


@admin.register(ApiKey)
class ApiKeyAdmin(KeptAdmin):
    form = KeyForm
    list_display = ["hint", "partner", "name", "state", "is_test", "last_used_at", "expires_at"]
    list_filter = ["is_test", ("partner", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["partner"]
    search_fields = ["hint", "name", "partner__name"]
    actions = ["rotate", "revoke"]

    def get_form(self, request: HttpRequest, obj: Any = None, *args: Any, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, *args, **kwargs)
        if obj:
            # The form class declares it, which would otherwise keep it required.
            form.base_fields.pop("partner", None)
        return form

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["partner", "is_test", "hint", "state", "last_used_at"] if obj else []

    def save_model(self, request: HttpRequest, obj: ApiKey, form: Any, change: bool) -> None:
        if change:
            # Only what the form holds: a key revoked meanwhile must stay revoked.
            obj.save(update_fields=form.changed_data)
        else:
            request.META[__name__] = keys.issue_key(actor=actor_of(request, Channel.ADMIN), key=obj)

    def response_add(self, request: HttpRequest, obj: ApiKey, *args: Any) -> HttpResponse:
        return self._shown_once(request, [(obj, request.META.pop(__name__))])

    @admin.action(description="Replace (the old key works for 24 more hours)")
    def rotate(self, request: HttpRequest, chosen: QuerySet[ApiKey]) -> HttpResponse | None:
        issued = []
        for key in chosen:
            try:
                issued.append(keys.rotate_key(actor=actor_of(request, Channel.ADMIN), key=key))
            except ConflictError as error:
                messages.error(request, error.message)
        return self._shown_once(request, issued) if issued else None

    @admin.action(description="Revoke now")
    def revoke(self, request: HttpRequest, chosen: QuerySet[ApiKey]) -> None:
        for key in chosen:
            keys.revoke_key(actor=actor_of(request, Channel.ADMIN), key=key)
            messages.success(request, f"{key} is revoked.")

    def _shown_once(self, request: HttpRequest, issued: list[tuple[ApiKey, str]]) -> HttpResponse:
        """In the reply itself: a message would put the key in a cookie or the session."""
        context = {**self.admin_site.each_context(request), "title": "New key", "issued": issued}
        return TemplateResponse(request, "api/new_keys.html", context)


@admin.register(Endpoint)
class EndpointAdmin(KeptAdmin):
    list_display = ["url", "partner", "is_active", "created_at"]
    list_select_related = ["partner"]
    readonly_fields = ["partner", "url", "events"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class AttemptInline(admin.TabularInline):
    model = Attempt


@admin.register(Delivery)
class DeliveryAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "endpoint", "type", "status", "tries", "next_attempt_at"]
    list_filter = ["status"]
    list_select_related = ["endpoint__partner", "event"]
    inlines = [AttemptInline]
    actions = ["send_again"]

    @admin.action(description="Send again")
    def send_again(self, request: HttpRequest, chosen: QuerySet[Delivery]) -> None:
        for delivery in chosen:
            try:
                replay(actor=actor_of(request, Channel.ADMIN), delivery=delivery)
                messages.success(request, f"{delivery} will be sent again.")
            except ConflictError as error:
                messages.error(request, f"{delivery}: {error.message}")
