from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.commands import DeskCommand
from accounts.models import OPERATOR
from claims.insight.impact import impact_of
from sources.ratings.importing import import_list, plan_import
from sources.ratings.list_files import read_list
from verifact.files.streams import open_binary


class Command(DeskCommand):
    help = "Preview a credibility list (CSV, xlsx or JSON), and with --save import it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--name", help="what to call a list of scores; by default its file name"
        )
        parser.add_argument("--save", action="store_true")

    def handle(self, *, file: Path, name: str | None, save: bool, **options: Any) -> None:
        with open_binary(file) as stream:
            found = read_list(stream, file_name=file.name, name=name or file.stem)
        for problem in found.problems:
            self.messages.print(problem)
        plan = plan_import(found)
        impact = impact_of(lambda: import_list(actor=OPERATOR, file=found))
        self.stdout.write(
            f"Publishers: {len(plan.added)} new, {len(plan.changed)} changed, {plan.unchanged} "
            f"unchanged, {len(plan.kept)} left as the desk rated them. Scores: {len(found.scored)}."
        )
        self.stdout.write(f"Suggestions that would change: {impact.changed_labels}.")
        if save:
            import_list(actor=OPERATOR, file=found)
        self.stdout.write("Saved." if save else "Nothing was saved. Add --save to import.")
