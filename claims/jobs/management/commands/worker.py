from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.commands import DeskCommand
from claims.jobs.readiness import require_database
from claims.jobs.stopping import set_on_stop_signal
from evidence.runtime import get_models


class Command(DeskCommand):
    help = "Run checks and periodic work in server mode, with the models kept loaded."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--lazy", action="store_true", help="load each model when it is first needed"
        )

    def handle(self, *, lazy: bool, **options: Any) -> None:
        from claims.jobs import worker

        if not settings.VERIFACT_SERVER_MODE:
            raise CommandError(
                "Workers need REDIS_URL. Without it, `verifact serve` runs the checks itself."
            )
        require_database()
        if not lazy:
            for model in get_models().resident():
                model.load()
        set_on_stop_signal(worker.stopping)
        self.messages.print("The worker is ready. Ctrl-C stops it.")
        worker.work()
