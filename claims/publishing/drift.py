"""Has what a published check cites changed since?"""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from claims.models import REDACTED
from claims.publishing.models import Alert
from evidence.library.models import LibraryDocument, Status
from evidence.models import Snapshot
from evidence.types import Origin
from sources.credibility import RatingBook
from sources.fetching.errors import PageGoneError
from sources.fetching.pages import read_url
from verifact.errors import VeriFactError
from verifact.nlp.keywords import words

Cited = dict[str, Any]

# An unrated site's score moves a little with the calendar.
SMALLEST_DOWNGRADE = 0.05
# Under this share of the old page's words, the answer may be an error page with status 200.
DOUBTFUL_OVERLAP = 0.3

_TOKEN = re.compile(r"\w+|[%$€£<>+−]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")


@dataclass(frozen=True)
class Change:
    kind: Alert.Kind
    source: str
    before: str
    after: str
    is_doubtful: bool = False
    """It may be a passing fault, so it counts only if the next look sees it too."""


def downgrade_of(cited: Cited, book: RatingBook) -> Change | None:
    rating = book.credibility_of(cited["url"])
    weight = rating.weight if rating.can_decide else 0
    if cited["weight"] - weight < SMALLEST_DOWNGRADE:
        return None
    after = ", ".join([f"{rating.tier} (× {weight})", *sorted(rating.flags)])
    return Change(
        Alert.Kind.DOWNGRADED, _name(cited), f"{cited['tier']} (× {cited['weight']})", after
    )


def library_change_of(cited: Cited) -> Change | None:
    if cited["origin"] != Origin.LIBRARY:
        return None
    document = LibraryDocument.objects.filter(snapshot__public_id=cited["snapshot"]).first()
    if document and document.status == Status.REPLACED:
        versions = LibraryDocument.objects.current().filter(page_key=document.page_key)
        versions |= LibraryDocument.objects.current().filter(version_key=document.version_key)
        return _passage_change(cited, "\n".join(versions.values_list("snapshot__text", flat=True)))
    if document and document.status != Status.WITHDRAWN:
        return None
    return Change(
        Alert.Kind.WITHDRAWN, _name(cited), cited["quote"], "It is no longer in the library."
    )


def page_change_of(cited: Cited) -> Change | None:
    """An outage, a refusal or an unreadable answer says nothing about the passage."""
    if cited["origin"] not in (Origin.WEB, Origin.SNIPPET, Origin.FACT_CHECK) or not cited["url"]:
        return None
    try:
        text = read_url(cited["url"], fresh=True).text
    except PageGoneError as error:
        return Change(Alert.Kind.GONE, _name(cited), cited["quote"], error.message)
    except VeriFactError:
        return None
    # A snippet or a rating was never the page's own wording, so there is nothing to compare.
    if cited["origin"] != Origin.WEB:
        return None
    stored = Snapshot.objects.values_list("text", flat=True).get(public_id=cited["snapshot"])
    old_words = set(words(stored))
    is_doubtful = len(old_words & set(words(text))) < DOUBTFUL_OVERLAP * len(old_words)
    return _passage_change(cited, text, is_doubtful=is_doubtful)


def _passage_change(cited: Cited, text: str, *, is_doubtful: bool = False) -> Change | None:
    quote = cited["quote"]
    if quote == REDACTED or _plain(quote) in _plain(text):
        return None
    sentences = [sentence[:1000] for sentence in _SENTENCE_END.split(text)]
    nearest = (get_close_matches(part, sentences, 1, 0.5) for part in _SENTENCE_END.split(quote))
    after = " ".join(dict.fromkeys(match[0] for match in nearest if match))
    return Change(
        Alert.Kind.CHANGED,
        _name(cited),
        quote,
        after or "Nothing like it is there now.",
        is_doubtful,
    )


def _plain(text: str) -> str:
    """Without what a redesign changes: spacing, case and the style of punctuation."""
    return f" {' '.join(_TOKEN.findall(text.casefold()))} "


def _name(cited: Cited) -> str:
    return f"[{cited['number']}] {cited['url'] or cited['title']}"
