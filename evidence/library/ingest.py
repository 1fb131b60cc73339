"""Add files, folders and pages to the library. A run can be repeated, and so resumed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from django.db import transaction

from accounts import audit
from accounts.models import OPERATOR, Actor, Visibility
from accounts.models.base import new_public_id
from evidence.index import service as index
from evidence.index.embedding import Progress
from evidence.library.files import SUFFIXES, Found, check_length, find_documents
from evidence.library.models import COLLECTIONS, LibraryDocument, Status
from evidence.library.shelving import require_editor, shelve
from evidence.library.versions import retire_old_versions
from evidence.snapshots import store_snapshot
from evidence.types import Origin
from sources.addresses import is_web_address, page_key
from verifact.errors import UnreadableError, VeriFactError
from verifact.files.rows import BadRow
from verifact.nlp.text import digest, normalise, one_line

_BATCH_DOCUMENTS = 200
_BATCH_CHARACTERS = 200_000


@dataclass
class Tally:
    added: int = 0
    passages: int = 0
    unchanged: int = 0
    replaced: int = 0
    still_withdrawn: int = 0
    skipped: int = 0
    """Files in a folder that are of no type that can be read."""
    failed: int = 0

    @property
    def read(self) -> int:
        return self.added + self.unchanged + self.still_withdrawn

    def __str__(self) -> str:
        others = {
            "Already there": self.unchanged,
            "Older versions replaced": self.replaced,
            "Left out, because they were withdrawn": self.still_withdrawn,
            "Files skipped": self.skipped,
            "Files or rows that could not be read": self.failed,
        }
        added = f"Documents added: {self.added:,}. Passages: {self.passages:,}."
        return " ".join([added, *(f"{what}: {n:,}." for what, n in others.items() if n)])


@dataclass
class Ingestion:
    """One run. Add each source, then `finish`. No model is needed: see `embed_library`."""

    actor: Actor
    visibility: Visibility | None = None
    """None keeps what a source had before, and makes a new one public."""
    on_problem: Callable[[str], None] = lambda message: None
    on_progress: Callable[[Tally], None] = lambda tally: None
    tally: Tally = field(default_factory=Tally, init=False)
    _run: str = field(default_factory=new_public_id, init=False)
    _read_whole: list[str] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        require_editor(self.actor)

    def add(self, target: str) -> None:
        """A file, a folder or a web address."""
        if is_web_address(target):
            self.add_found(target, _fetch(target), key=page_key(target))
            return
        path = Path(target).expanduser()
        for file in self._files_in(path) if path.is_dir() else [path]:
            name = one_line(str(file))
            self.add_found(str(file.resolve()), find_documents(file, name=name), name=name)

    def add_upload(self, stream: IO[bytes], name: str) -> None:
        self.add_found(f"upload: {name}", find_documents(stream, name=name), name=name)

    def add_found(
        self, source: str, found: Iterable[Found | BadRow], *, name: str = "", key: str = ""
    ) -> None:
        """A source that fails is reported, and keeps whatever it gave before it failed."""
        origin = _Origin(one_line(source), digest(normalise(key or source)))
        visibility = self.visibility or _earlier_visibility(origin.key)
        batch: list[Found] = []
        try:
            for each in found:
                if isinstance(each, BadRow):
                    self._fail(f"{name}: {each.message}")
                elif not one_line(each.document.text):
                    self._fail(f"{name}: a row holds nothing but control characters.")
                else:
                    batch.append(each)
                if _is_full(batch):
                    self._store(batch, origin, visibility)
                    batch = []
            self._read_whole.append(origin.key)
        except VeriFactError as error:
            self._fail(error.message)
        self._store(batch, origin, visibility)

    def finish(self) -> Tally:
        self.tally.replaced = retire_old_versions(run=self._run, source_keys=self._read_whole)
        if self.tally.added or self.tally.replaced:
            audit.record(self.actor, "library.ingested", **vars(self.tally))
        return self.tally

    def _files_in(self, folder: Path) -> Iterator[Path]:
        try:
            entries = sorted(folder.iterdir())
        except OSError as error:
            self._fail(f"{folder} cannot be opened: {error.strerror}.")
            return
        # Hidden files, and the lock files that Office leaves beside open documents.
        for entry in (each for each in entries if not each.name.startswith((".", "~$"))):
            if entry.is_dir() and not entry.is_symlink():
                yield from self._files_in(entry)
            elif entry.suffix.lower() in SUFFIXES and (entry.is_file() or not entry.exists()):
                yield entry
            else:
                self.tally.skipped += 1
                self.on_problem(f"{entry} was skipped: it is not a type that the library reads.")

    def _fail(self, message: str) -> None:
        self.tally.failed += 1
        self.on_problem(message)

    def _store(self, batch: list[Found], origin: "_Origin", visibility: str) -> None:
        arriving: dict[int, LibraryDocument] = {}
        with transaction.atomic():
            for found in batch:
                document = self._record(found, origin, visibility)
                if document.status == Status.WITHDRAWN:
                    self.tally.still_withdrawn += 1
                elif document.status == Status.CURRENT or document.pk in arriving:
                    self.tally.unchanged += 1
                else:
                    arriving[document.pk] = document
        shelve(list(arriving.values()))
        self.tally.added += len(arriving)
        self.tally.passages += sum(document.passage_count for document in arriving.values())
        self.on_progress(self.tally)

    def _record(self, found: Found, origin: "_Origin", visibility: str) -> LibraryDocument:
        url = one_line(found.document.url)
        document = _copy_of(found, visibility)
        if document is None:
            owner = OPERATOR if visibility == Visibility.DESK else None
            snapshot = store_snapshot(found.document, origin=Origin.LIBRARY, owner=owner)
            document = LibraryDocument.objects.get_or_create(snapshot=snapshot)[0]
            document.snapshot = snapshot
        # A row with no name has no other versions that can be told by name.
        name = (
            document.snapshot.identity if found.row_name == "" else one_line(found.row_name or "")
        )
        version_key = digest(origin.key, name)
        if document.status == Status.REPLACED or document.version_key != version_key:
            document.is_compared = False
        document.source, document.source_key = origin.source, origin.key
        document.version_key, document.last_run = version_key, self._run
        document.page_key = digest(page_key(url) if is_web_address(url) else url or origin.key)
        document.save()
        return document


@dataclass(frozen=True)
class _Origin:
    source: str
    key: str


def embed_library(progress: Progress | None = None) -> None:
    """Make what was added findable by meaning as well as by keyword."""
    for collection in COLLECTIONS.values():
        index.embed_pending(collection, progress)


def _is_full(batch: list[Found]) -> bool:
    characters = sum(len(found.document.text) for found in batch)
    return len(batch) >= _BATCH_DOCUMENTS or characters >= _BATCH_CHARACTERS


def _earlier_visibility(source_key: str) -> str:
    earlier = LibraryDocument.objects.filter(source_key=source_key).exclude(status=Status.REPLACED)
    is_private = earlier.filter(snapshot__visibility=Visibility.DESK).exists()
    return Visibility.DESK if is_private else Visibility.PUBLIC


def _copy_of(found: Found, visibility: str) -> LibraryDocument | None:
    """A file that was renamed or copied is the document that it was, whatever its title."""
    if found.row_name is not None or found.document.url:
        return None
    copies = LibraryDocument.objects.exclude(status=Status.REPLACED).filter(
        snapshot__text_hash=digest(normalise(found.document.text)),
        snapshot__url="",
        snapshot__published=found.document.published,
        snapshot__visibility=visibility,
    )
    return copies.select_related("snapshot").defer("snapshot__original").first()


def _fetch(url: str) -> Iterator[Found]:
    from sources.fetching.pages import read_url

    try:
        document = read_url(url, fresh=True)
    except VeriFactError as error:
        raise UnreadableError(f"{url} cannot be read. {error.message}") from error
    check_length(len(document.text), url)
    yield Found(document)
