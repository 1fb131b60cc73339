import signal
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from waitress.server import create_server

from accounts.commands import DeskCommand
from accounts.first_admin import welcome_path
from claims.jobs.embedded import EmbeddedWorker
from claims.jobs.readiness import require_database
from claims.jobs.scheduler import Scheduler
from claims.jobs.stopping import finish_or_hand_back
from verifact.operations.write_turns import take_turns

# Most threads only wait for a check to end.
THREADS = 32
MAX_REQUEST_BYTES = 256 * 2**20


class Command(DeskCommand):
    help = "Serve the pages and the API."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        from verifact.wsgi import application

        require_database()
        try:
            server = create_server(
                application,
                host=host,
                port=port,
                threads=THREADS,
                # waitress refuses a body of exactly this size.
                max_request_body_size=MAX_REQUEST_BYTES + 1,
                ident="VeriFact",
                # VERIFACT_TRUSTED_PROXIES decides which forwarded addresses count.
                clear_untrusted_proxy_headers=False,
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}. Try --port.") from error
        take_turns()
        worker = None if settings.VERIFACT_SERVER_MODE else EmbeddedWorker()
        if worker:
            worker.start()
            Scheduler().start()
        address = f"http://{host}:{port}"
        self.messages.print(f"VeriFact is at {address}/", style="bold", soft_wrap=True)
        if path := welcome_path():
            welcome = f"To sign in as the first admin, choose a password at\n  {address}{path}"
            self.messages.print(welcome, soft_wrap=True)
        # waitress stops accepting on Ctrl-C, and gives the requests in hand time to end.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        server.run()
        if worker:
            worker.stop(wait=False)
            finish_or_hand_back(worker)
