from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "claims.api"
    verbose_name = "Partner API"
