"""Keep sources as they were read."""

from collections.abc import Iterable

from accounts.models import Actor, Visibility
from evidence.models import Snapshot
from evidence.types import Origin, SourceText
from sources.credibility import credibility_of
from sources.types import Credibility, Document
from verifact.errors import UnreadableError
from verifact.nlp.language import detect_language
from verifact.nlp.sentences import Span
from verifact.nlp.text import digest, normalise, one_line


def store_snapshot(document: Document, *, origin: Origin, owner: Actor | None = None) -> Snapshot:
    """The snapshot of `document`, made if new. With an owner, only they and the desk see it."""
    text, title, url = normalise(document.text), one_line(document.title), one_line(document.url)
    if not text.strip():
        raise UnreadableError(f"{title or url or 'The document'} holds no text.")
    ownership = owner.ownership if owner else {}
    owner_ids = [str(each and each.pk) for each in ownership.values()]
    identity = digest(origin, url, title, str(document.published), text, *owner_ids)
    return Snapshot.objects.defer("original").get_or_create(
        identity=identity,
        defaults={
            "origin": origin,
            "url": url,
            "title": title,
            "author": one_line(document.author),
            "published": document.published,
            "language": lambda: detect_language(text),
            "text": text,
            "text_hash": digest(text),
            "media_type": document.media_type,
            "original": document.original,
            "visibility": Visibility.DESK if owner else Visibility.PUBLIC,
            **ownership,
        },
    )[0]


def as_source(
    snapshot: Snapshot, *, spans: Iterable[Span] = (), credibility: Credibility | None = None
) -> SourceText:
    """A snapshot for the stages to read, with today's credibility unless another is given."""
    return SourceText(
        id=snapshot.public_id,
        text=snapshot.text,
        url=snapshot.url,
        title=snapshot.title,
        published=snapshot.published,
        language=snapshot.language,
        origin=Origin(snapshot.origin),
        credibility=credibility or credibility_of(snapshot.url, fetched_page(snapshot)),
        spans=tuple(spans),
    )


def fetched_page(snapshot: Snapshot) -> Document | None:
    """The page, if we fetched it ourselves. Other texts say nothing about their site's habits."""
    if snapshot.origin != Origin.WEB:
        return None
    return Document(
        snapshot.text, snapshot.url, snapshot.title, snapshot.author, snapshot.published
    )
