"""Put documents into search, and take them out. A snapshot itself is never removed."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from accounts import audit
from accounts.models import Actor
from evidence.index import service as index
from evidence.index.types import Item
from evidence.library.models import COLLECTIONS, LibraryDocument, Status
from evidence.models import Passage, Snapshot
from verifact.errors import NotAllowedError
from verifact.nlp.sentences import Span, split_sentences

WHOLE_DOCUMENT_CHARACTERS = 320
MIN_PASSAGE_CHARACTERS = 30
MAX_TITLE_CHARACTERS = 120


def withdraw(*, actor: Actor, documents: Iterable[LibraryDocument], reason: str = "") -> int:
    """Later checks will not find them. Verdicts that cite them keep their quotes."""
    require_editor(actor)
    withdrawn = 0
    for document in documents:
        if document.status != Status.WITHDRAWN:
            with transaction.atomic():
                unshelve(document, Status.WITHDRAWN)
                audit.record(actor, "library.withdrawn", document, reason=reason)
            withdrawn += 1
    return withdrawn


def restore(*, actor: Actor, documents: Iterable[LibraryDocument]) -> int:
    require_editor(actor)
    restored = 0
    for document in documents:
        if document.status != Status.CURRENT:
            with transaction.atomic():
                shelve([document])
                audit.record(actor, "library.restored", document)
            restored += 1
    return restored


def require_editor(actor: Actor) -> None:
    if not actor.is_desk or (actor.user and not actor.user.is_editor):
        raise NotAllowedError("Only an editor can change the library.")


def shelve(documents: Sequence[LibraryDocument]) -> None:
    # Cut before the transaction, which on SQLite keeps every other writer waiting.
    passages = {document: cut_passages(document.snapshot) for document in documents}
    with transaction.atomic():
        Passage.objects.bulk_create(
            (
                Passage(snapshot_id=document.snapshot_id, start=start, end=end)
                for document, spans in passages.items()
                for start, end in spans
            ),
            ignore_conflicts=True,
            batch_size=2000,
        )
        for collection in COLLECTIONS.values():
            own = (document for document in documents if document.collection == collection)
            index.add(collection, (_item(d, span) for d in own for span in passages[d]))
        for document, spans in passages.items():
            document.status, document.passage_count = Status.CURRENT, len(spans)
            document.save(update_fields=["status", "passage_count"])


@transaction.atomic
def unshelve(document: LibraryDocument, status: Status) -> None:
    spans = Passage.objects.filter(snapshot_id=document.snapshot_id).values_list("start", "end")
    index.remove(document.collection, [_key(document, Span(*span)) for span in spans])
    document.status = status
    document.save(update_fields=["status"])


def cut_passages(snapshot: Snapshot) -> list[Span]:
    """Sentences. One too short to say anything, such as a heading, joins the next."""
    text = snapshot.text
    if len(text) <= WHOLE_DOCUMENT_CHARACTERS:
        return [Span(len(text) - len(text.lstrip()), len(text.rstrip()))]
    passages: list[Span] = []
    for sentence in split_sentences(text, snapshot.language):
        if passages and passages[-1].end - passages[-1].start < MIN_PASSAGE_CHARACTERS:
            passages[-1] = Span(passages[-1].start, sentence.end)
        else:
            passages.append(sentence)
    return passages


def locate(key: str) -> tuple[int, Span]:
    """The id of the document, and the span, that a key in the index stands for."""
    pk, start, end = map(int, key.split(":"))
    return pk, Span(start, end)


def _key(document: LibraryDocument, span: Span) -> str:
    return f"{document.pk}:{span.start}:{span.end}"


def _item(document: LibraryDocument, span: Span) -> Item:
    """With the title, so that "it" and "the company" can be found by name."""
    snapshot = document.snapshot
    quote, title = snapshot.text[span.start : span.end], snapshot.title[:MAX_TITLE_CHARACTERS]
    return Item(_key(document, span), f"{title}: {quote}" if title else quote, snapshot.language)
