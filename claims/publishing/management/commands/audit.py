import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from accounts.commands import DeskCommand
from claims.publishing.auditing import MAX_BYTES, audit_bundle, read_bundle
from claims.publishing.signing import public_key
from verifact.files.streams import open_binary


class Command(DeskCommand):
    help = "Check a proof bundle offline. Exits with 1 if it was altered or its signer is unknown."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("bundle", type=Path)
        parser.add_argument(
            "--key", help="the signing desk's published key; by default this desk's"
        )

    def handle(self, *, bundle: Path, key: str | None, **options: Any) -> None:
        with open_binary(bundle) as stream:
            proof = read_bundle(stream.read(MAX_BYTES + 1), bundle.name)
        is_stranger = not key and proof["public_key"] != public_key()
        audit = audit_bundle(proof, key=key or proof["public_key"])
        problems = list(audit.problems)
        if is_stranger:
            problems.append(
                "This desk did not sign it. Give --key, from the signing desk's methodology page."
            )
        if judgement := audit.recomputed:
            self.console.print(
                f"Recomputed: {judgement.label.verdict}, {judgement.confidence:.0%} confidence."
            )
        for note in audit.notes:
            self.console.print(note, style="yellow")
        for problem in problems:
            self.console.print(problem, style="red", soft_wrap=True)
        if problems:
            sys.exit(1)
        self.console.print("The signature holds, and nothing was altered.", style="green")
