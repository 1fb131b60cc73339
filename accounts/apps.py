from django.contrib.admin import apps as admin_apps


class DeskAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "accounts.admin_site.DeskAdminSite"
