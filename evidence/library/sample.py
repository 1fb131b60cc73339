"""A few documents that come with VeriFact, so that a first check works offline."""

import tomllib
from pathlib import Path

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import OPERATOR, Actor
from evidence.library.files import Found
from evidence.library.ingest import Ingestion
from evidence.library.models import SAMPLE_SOURCE, LibraryDocument, Status
from evidence.library.shelving import restore, withdraw
from sources.types import Document
from verifact.nlp.language import detect_language
from verifact.nlp.text import one_line

_DOCUMENTS = Path(__file__).with_name("sample.toml")


def install_sample_once() -> bool:
    """Whether it was added now. A sample that was removed stays removed."""
    if LibraryDocument.objects.sample().exists():
        return False
    add_sample(actor=OPERATOR)
    return True


@transaction.atomic
def add_sample(*, actor: Actor) -> int:
    """Returns how many documents came in or came back."""
    removed = LibraryDocument.objects.sample().filter(status=Status.WITHDRAWN)
    restored = restore(actor=actor, documents=removed)
    texts = tomllib.loads(_DOCUMENTS.read_text(encoding="utf-8"))
    ingestion = Ingestion(actor)
    ingestion.add_found(
        SAMPLE_SOURCE,
        (Found(_document(name, text), name) for name, text in texts.items()),
    )
    return restored + ingestion.finish().added


@transaction.atomic
def remove_sample(*, actor: Actor) -> int:
    # Its withdrawn rows are what keeps a later set-up from adding it.
    install_sample_once()
    return withdraw(actor=actor, documents=LibraryDocument.objects.sample().current())


def _document(name: str, text: str) -> Document:
    with translation.override(detect_language(text)):
        return Document(one_line(text), title=_("%(title)s (sample)") % {"title": name})
