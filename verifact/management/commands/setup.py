from typing import Any

from django.core.management import call_command

from accounts.commands import DeskCommand, migrate_if_needed
from evidence.library.sample import install_sample_once


class Command(DeskCommand):
    help = "Migrate the database, add the sample library and download the everyday models."

    def handle(self, **options: Any) -> None:
        migrate_if_needed()
        if install_sample_once():
            self.messages.print(
                "Added the sample library. `verifact library --help` tells how to remove it.\n"
                "To sign in as the first admin, start the server: it prints a link for that."
            )
        call_command("models", "download", everyday=True)
