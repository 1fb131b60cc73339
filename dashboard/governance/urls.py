from django.urls import path

from dashboard.governance import insight, lists, sources

app_name = "governance"

urlpatterns = [
    path("sources/", sources.publishers, name="sources"),
    path("sources/look-up/", sources.look_up, name="look-up"),
    path("sources/publishers/new/", sources.edit_publisher, name="new-publisher"),
    path("sources/publishers/<slug:public_id>/", sources.edit_publisher, name="publisher"),
    path("sources/tiers/new/", sources.edit_tier, name="new-tier"),
    path("sources/tiers/<str:slug>/", sources.edit_tier, name="tier"),
    path("sources/import/", lists.upload, name="import"),
    path("sources/import/save/", lists.save, name="save-import"),
    path("sources/lists/remove/", lists.remove, name="remove-list"),
    path("sources/export/", lists.download, name="export-sources"),
    path("insight/", insight.figures_page, name="insight"),
    path("insight/export/", insight.export, name="export"),
]
