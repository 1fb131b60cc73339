import threading
from typing import Any

from accounts.commands import DeskCommand
from claims.jobs.readiness import require_database
from claims.jobs.scheduler import Scheduler
from claims.jobs.stopping import set_on_stop_signal


class Command(DeskCommand):
    help = "Run the sweeper and the periodic work, and no checks. Workers do this too."

    def handle(self, **options: Any) -> None:
        require_database()
        set_on_stop_signal(stopping := threading.Event())
        scheduler = Scheduler(has_models=False)
        scheduler.start()
        self.messages.print("The scheduler is running. Ctrl-C stops it.")
        stopping.wait()
        scheduler.stop()
