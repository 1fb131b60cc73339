from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.models import Channel
from accounts.requests import actor_of
from sources.models import Publisher, Tier
from sources.ratings import changes
from sources.ratings.forms import PublisherForm, TierForm


class RatingAdmin(admin.ModelAdmin):
    """Saves through the same services as the desk's Sources pages, which add a preview."""

    actions = None

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        changes.remove(actor=actor_of(request, Channel.ADMIN), record=obj)


@admin.register(Tier)
class TierAdmin(RatingAdmin):
    form = TierForm
    list_display = ["name", "weight", "description"]

    def save_model(self, request: HttpRequest, obj: Tier, form: Any, change: bool) -> None:
        changes.save_tier(actor=actor_of(request, Channel.ADMIN), tier=obj)


@admin.register(Publisher)
class PublisherAdmin(RatingAdmin):
    form = PublisherForm
    list_display = ["name", "pattern", "tier", "owner_group", "origin"]
    list_filter = ["tier", "origin"]
    search_fields = ["name", "pattern", "owner_group"]

    def save_model(self, request: HttpRequest, obj: Publisher, form: Any, change: bool) -> None:
        changes.save_publisher(actor=actor_of(request, Channel.ADMIN), publisher=obj)
