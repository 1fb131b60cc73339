from django.contrib.auth.models import AbstractUser
from django.db import models

from accounts.models.base import PublicRecord


class Role(models.TextChoices):
    """In rising order: each role can do all that the ones before it can."""

    CHECKER = "checker"
    EDITOR = "editor"
    ADMIN = "admin"


class User(AbstractUser):
    """A member of the desk. Readers have no accounts."""

    role = models.CharField(max_length=16, choices=Role, default=Role.CHECKER)

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def has_role(self, role: str) -> bool:
        held = Role.ADMIN if self.is_superuser else self.role
        return self.is_active and Role.values.index(held) >= Role.values.index(role)

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_admin

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_admin

    @property
    def is_editor(self) -> bool:
        return self.has_role(Role.EDITOR)

    @property
    def is_admin(self) -> bool:
        return self.has_role(Role.ADMIN)


class Partner(PublicRecord):
    """An organisation that calls the API."""

    name = models.CharField(max_length=200, unique=True)
    is_active = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name
