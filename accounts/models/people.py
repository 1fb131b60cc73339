from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models

from accounts.models.base import PublicRecord


class Role(models.TextChoices):
    """In rising order: each role can do all that the ones before it can."""

    CHECKER = "checker"
    EDITOR = "editor"
    ADMIN = "admin"


class MemberManager(UserManager["User"]):
    use_in_migrations = False

    def create_superuser(self, *args: Any, **fields: Any) -> "User":
        """An admin. Only the role grants anything, so another admin can take it away."""
        return self.create_user(*args, **fields, role=Role.ADMIN)


class User(AbstractUser):
    """A member of the desk. Readers have no accounts."""

    role = models.CharField(max_length=16, choices=Role, default=Role.CHECKER)

    objects: ClassVar[MemberManager] = MemberManager()

    def __str__(self) -> str:
        return self.get_full_name() or self.username

    def has_role(self, role: str) -> bool:
        return self.is_active and Role.values.index(self.role) >= Role.values.index(role)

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
