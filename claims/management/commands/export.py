from argparse import ArgumentParser
from typing import Any

from accounts import audit
from accounts.commands import DeskCommand
from accounts.models import OPERATOR
from claims.insight.export import export_lines


class Command(DeskCommand):
    help = "Write decided claims with their evidence to standard output, as JSON Lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--csv", action="store_true", help="write CSV instead")
        parser.add_argument("--all", action="store_true", help="include undecided claims")
        parser.add_argument("--splits", action="store_true", help="mark train, validation and test")

    def handle(self, **flags: Any) -> None:
        choices = {"as_csv": flags["csv"], "undecided": flags["all"], "splits": flags["splits"]}
        audit.record(OPERATOR, "claims.exported", **choices)
        for line in export_lines(actor=OPERATOR, **choices):
            self.stdout.write(line, ending="")
