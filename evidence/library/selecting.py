"""Which documents an operator means."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from django.db.models import Q

from evidence.library.models import LibraryDocument, LibraryQuerySet
from sources.addresses import is_web_address, page_key
from verifact.errors import InvalidInputError
from verifact.nlp.text import digest, one_line

SHORT_ID = 12


def documents_named(targets: Iterable[str]) -> LibraryQuerySet:
    """By id, address, file or folder. A target that names nothing is an error."""
    wanted = Q(pk__in=[])
    for target in map(one_line, targets):
        if not target or not LibraryDocument.objects.filter(named := _named(target)).exists():
            raise InvalidInputError(
                f'No document in the library has the id, address or source "{target}". '
                "See them with: verifact library list --all"
            )
        wanted |= named
    return LibraryDocument.objects.filter(wanted).with_details()


def _named(target: str) -> Q:
    if is_web_address(target):
        key = digest(page_key(target))
        return Q(page_key=key) | Q(source_key=key)
    path = str(Path(target).expanduser().resolve())
    named = Q(source__in=[target, path]) | Q(source__startswith=path + os.sep)
    if re.fullmatch(f"[0-9a-f]{{{SHORT_ID},}}", target):
        named |= Q(snapshot__public_id__startswith=target)
    return named
