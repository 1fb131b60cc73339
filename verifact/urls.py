from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/", include("claims.api.urls")),
    path("", include("dashboard.urls")),
]

handler400 = "dashboard.problems.bad_request"
handler403 = "dashboard.problems.forbidden"
handler404 = "dashboard.problems.not_found"
handler500 = "dashboard.problems.server_error"
