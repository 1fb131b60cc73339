from django.urls import path, re_path, register_converter
from django.urls.converters import StringConverter

from claims.api.schema import ID_PATTERN
from claims.api.views import checks, claims, feedback, quick, reference, webhooks
from claims.api.views.base import no_such_address


class IdConverter(StringConverter):
    regex = ID_PATTERN


register_converter(IdConverter, "api_id")

app_name = "api"

urlpatterns = [
    path("check", quick.QuickCheckView.as_view()),
    path("health", quick.HealthView.as_view()),
    path("warmup", quick.WarmUpView.as_view()),
    path("v1/checks", checks.ChecksView.as_view()),
    path("v1/checks/<api_id:id>", checks.CheckView.as_view(), name="check"),
    path("v1/checks/<api_id:id>/cancel", checks.CancelCheckView.as_view()),
    path("v1/batches", checks.BatchesView.as_view()),
    path("v1/batches/<api_id:id>", checks.BatchView.as_view(), name="batch"),
    path("v1/batches/<api_id:id>/cancel", checks.CancelBatchView.as_view()),
    path("v1/claims", claims.ClaimsView.as_view()),
    path("v1/claims/<api_id:id>", claims.ClaimView.as_view()),
    path("v1/claims/<api_id:id>/verdicts", claims.HistoryView.as_view()),
    path("v1/verdicts/<api_id:id>", claims.VerdictView.as_view()),
    path("v1/verdicts/<api_id:id>/proof", claims.ProofView.as_view()),
    path("v1/matches", claims.MatchesView.as_view()),
    path("v1/sources", claims.SourceView.as_view()),
    path("v1/feedback", feedback.FeedbackListView.as_view()),
    path("v1/feedback/<api_id:id>", feedback.FeedbackView.as_view(), name="feedback"),
    path("v1/changes", claims.ChangesView.as_view()),
    path("v1/webhooks", webhooks.WebhooksView.as_view()),
    path("v1/webhooks/<api_id:id>", webhooks.WebhookView.as_view(), name="webhook"),
    path("v1/webhooks/<api_id:id>/rotate", webhooks.RotateSecretView.as_view()),
    path("v1/webhooks/<api_id:id>/deliveries", webhooks.DeliveriesView.as_view()),
    path("v1/deliveries/<api_id:id>/replay", webhooks.ReplayView.as_view()),
    path("v1/openapi.json", reference.DocumentView.as_view(), name="document"),
    path("v1/docs", reference.reference_page, name="docs"),
    re_path("", no_such_address),
]
