"""A new desk has no password. Its first admin chooses one through a link that works once."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import Role, User

USERNAME = "admin"


def welcome_path() -> str | None:
    """Where the first admin chooses a password, or None once an admin has one."""
    admins = list(User.objects.filter(role=Role.ADMIN))
    if any(admin.has_usable_password() for admin in admins):
        return None
    if not admins and User.objects.filter(username=USERNAME).exists():
        return None
    return password_path(admins[0] if admins else User.objects.create_superuser(USERNAME))


def password_path(user: User) -> str:
    """Where this user chooses a password, once."""
    user_key = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("welcome", args=[user_key, default_token_generator.make_token(user)])
