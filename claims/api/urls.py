from django.urls import path, re_path

from claims.api.views import quick
from claims.api.views.base import no_such_address

app_name = "api"

urlpatterns = [
    path("check", quick.QuickCheckView.as_view()),
    path("health", quick.HealthView.as_view()),
    path("warmup", quick.WarmUpView.as_view()),
    re_path("", no_such_address),
]
