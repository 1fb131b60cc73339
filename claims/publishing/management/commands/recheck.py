from typing import Any

from django.utils import timezone

from accounts.commands import DeskCommand
from claims.publishing import rechecks
from claims.publishing.models import Alert
from claims.publishing.public import standing
from claims.terminal.running import run_in_foreground


class Command(DeskCommand):
    help = "Recheck every published check now, within the day's search budget."

    def handle(self, **options: Any) -> None:
        started = timezone.now()
        rechecks.review_lists_and_library()
        with self.progress() as progress:
            for publication in progress.track(
                standing().order_by("searched_at"), description="Rechecking"
            ):
                rechecks.review_pages(publication)
                rechecks.search_again(publication)
                publication.refresh_from_db()
                if publication.pending_run:
                    run_in_foreground(publication.pending_run)
        rechecks.collect_finished_searches()
        alerts = Alert.objects.filter(raised_at__gte=started).select_related("edition")
        for alert in alerts:
            self.console.print(f"{alert}: {alert.edition.claim} {alert.source}")
        self.console.print(f"Changes found: {len(alerts)}.")
