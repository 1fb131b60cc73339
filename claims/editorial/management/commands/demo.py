from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.commands import DeskCommand
from claims.editorial.demonstration import fill_desk


class Command(DeskCommand):
    help = "Fill an empty desk with example claims, checked against the sample library."

    def handle(self, **options: Any) -> None:
        was_offline, settings.VERIFACT_OFFLINE = settings.VERIFACT_OFFLINE, True
        try:
            with self.progress() as progress:
                members = fill_desk(
                    track=lambda checks: progress.track(checks, description="Checking")
                )
        finally:
            settings.VERIFACT_OFFLINE = was_offline
        self.console.print("The desk is filled. Run `verifact serve`, then choose a password for")
        for member in members:
            key = urlsafe_base64_encode(str(member.pk).encode())
            path = reverse("welcome", args=[key, default_token_generator.make_token(member)])
            self.console.print(f"  {member}: {settings.VERIFACT_BASE_URL}{path}", soft_wrap=True)
