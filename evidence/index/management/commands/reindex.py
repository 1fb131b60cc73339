from functools import partial
from typing import Any

from rich.progress import Progress, TaskID

from accounts.commands import DeskCommand
from evidence.index import service as index


class Command(DeskCommand):
    help = "Rebuild search after a change of embedding model. It resumes if interrupted."

    def handle(self, *args: Any, **options: Any) -> None:
        collections = index.collections()
        with self.progress() as bars:
            for collection in collections:
                bar = bars.add_task(collection, total=None, visible=False)
                index.rebuild(collection, partial(_show, bars, bar))
        self.console.print(
            f"The index is up to date. Texts in it: {sum(map(index.count, collections)):,}."
        )


def _show(bars: Progress, bar: TaskID, done: int, total: int) -> None:
    bars.update(bar, completed=done, total=total, visible=True)
