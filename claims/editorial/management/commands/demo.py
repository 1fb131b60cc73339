from typing import Any

from django.conf import settings

from accounts.commands import DeskCommand
from accounts.first_admin import password_path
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
            link = settings.VERIFACT_BASE_URL + password_path(member)
            self.console.print(f"  {member}: {link}", soft_wrap=True)
