"""Check every row of a file, picking up where an interrupted run stopped."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings

from accounts.models import OPERATOR
from claims.jobs.cancelling import cancel_check
from claims.models import Check
from claims.options import CheckOptions
from claims.rows import CLAIM_COLUMNS, sent_in
from claims.services.results import Result, check_result, error_result
from claims.services.submissions import submit
from claims.terminal.running import run_in_foreground
from verifact.errors import InvalidInputError
from verifact.files.rows import BadRow, Row, read_rows
from verifact.files.streams import open_binary
from verifact.nlp.text import digest
from verifact.serial import to_json


class Batch:
    """A journal names each row's check. It is removed at the end, so a later run checks afresh."""

    def __init__(self, stream: IO[bytes], name: str, options: CheckOptions) -> None:
        self._stream, self._name, self._options = stream, name, options
        stream.seek(0)
        content = hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
        self._key = digest(content, json.dumps(to_json(options), sort_keys=True))
        self._journal: Path = settings.VERIFACT_HOME / "batches" / f"{self._key}.txt"
        self._begun = self._read_journal()
        # Reading it all first refuses a broken file before any model loads.
        self.size = sum(1 for _ in self._rows())

    @classmethod
    @contextmanager
    def open(cls, path: Path, options: CheckOptions) -> Iterator["Batch"]:
        # A copy can be read twice, even if it came down a pipe or is edited meanwhile.
        with open_binary(path) as original, tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(original, copy)
            yield cls(copy, path.name, options)

    @property
    def resumed_rows(self) -> int:
        return len(self._begun)

    def results(self) -> Iterator[Result]:
        """One for each row, in order, with the row's id, or its number if it has none."""
        self._journal.parent.mkdir(exist_ok=True)
        for position, row in enumerate(self._rows()):
            yield {
                **self._result(position, row),
                "id": row.values.get("id", row.number),
                "row": row.number,
            }
        self._journal.unlink(missing_ok=True)

    def _rows(self) -> Iterator[Row | BadRow]:
        self._stream.seek(0)
        return read_rows(self._stream, CLAIM_COLUMNS, name=self._name)

    def _result(self, position: int, row: Row | BadRow) -> Result:
        if isinstance(row, BadRow):
            return error_result(InvalidInputError.code, row.message)
        try:
            return check_result(self._finished_earlier(position) or self._check(position, row))
        except InvalidInputError as error:
            return error_result(error.code, row.failed(error).message)

    def _finished_earlier(self, position: int) -> Check | None:
        check = Check.objects.filter(public_id=self._begun.get(str(position), "")).first()
        if check and check.is_open:
            cancel_check(check, OPERATOR)
        return check if check and check.status == Check.Status.SUCCEEDED else None

    def _check(self, position: int, row: Row) -> Check:
        check = submit(
            actor=OPERATOR,
            sent=sent_in(row),
            options=self._options,
            priority=Check.Priority.BATCH,
            batch=self._key,
        )
        with self._journal.open("a") as journal:
            journal.write(f"\n{position} {check.public_id}")
        return run_in_foreground(check)

    def _read_journal(self) -> dict[str, str]:
        lines = self._journal.read_text().splitlines() if self._journal.exists() else []
        return dict(line.partition(" ")[::2] for line in lines if line)
