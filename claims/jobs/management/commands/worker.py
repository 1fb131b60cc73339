import signal
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.commands import DeskCommand
from claims.jobs.readiness import require_database
from evidence.runtime import get_models

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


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
            for model in get_models().everyday():
                model.load()

        def stop(*_: object) -> None:
            # A second signal ends the process at once; the sweeper then recovers its check.
            for number in _STOP_SIGNALS:
                signal.signal(number, signal.SIG_DFL)
            worker.stopping.set()

        for number in _STOP_SIGNALS:
            signal.signal(number, stop)
        self.messages.print("The worker is ready. Ctrl-C stops it.")
        worker.work()
