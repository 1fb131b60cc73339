from django.contrib import admin
from django.urls import include, path

from verifact.operations import probes

urlpatterns = [
    path("live", probes.live),
    path("ready", probes.ready),
    path("metrics", probes.metrics),
    path("admin/", admin.site.urls),
    path("api/", include("claims.api.urls")),
    path("", include("dashboard.urls")),
]

handler400 = "dashboard.problems.bad_request"
handler403 = "dashboard.problems.forbidden"
handler404 = "dashboard.problems.not_found"
handler500 = "dashboard.problems.server_error"
