from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from verifact import __version__


class DeskAdminSite(admin.AdminSite):
    """Open to the admin role, through the desk's one sign-in page."""

    site_header = site_title = f"VeriFact {__version__}"
    index_title = "Administration"
    site_url = "/desk/"

    def has_permission(self, request: HttpRequest) -> bool:
        return bool(getattr(request.user, "is_admin", False))

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next", "/admin/"))
