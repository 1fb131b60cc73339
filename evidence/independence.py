"""Which readings are independent of each other, and of the claim itself."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from evidence.types import Origin, Reading, SourceText, Stance, Statement
from sources.addresses import host_of, page_key, registrable_domain, unwrap_archive
from sources.types import DEFAULT_WEIGHT, Flag

SUBMITTED_NOTE = "This is the submitted article or a copy of it, so it is not counted."
ECHO_NOTE = "This only repeats the claim word for word, so it is not counted."

_WORD = re.compile(r"\w+")
_SHINGLE_WORDS = 4
# Reprints are cut from the end, so the opening shows whether two stories are one.
_COMPARED_CHARS = 8000
# Shares of the shorter text that stand in the other. Short texts overlap more by chance.
_COPIED_STORY, _STORY_SHINGLES = 0.6, 40
_COPIED_PASSAGE, _PASSAGE_SHINGLES = 0.8, 10
# Anyone might word a short fact just as the claim does. A long one has been copied.
_ECHO_WORDS = 12

Shingles = frozenset[tuple[str, ...]]


def assign_voices(statement: Statement, readings: Sequence[Reading]) -> tuple[Reading, ...]:
    """The readings, in their order, each with its voice.

    Pages of one domain or owner are one voice, and so are publishers that print the same text.
    A voice bears the name of its most credible member. An echo of the claim, the submitted
    article and its copies get no voice, and a note that says why.
    """
    reasons = [_reason_to_silence(statement, reading) for reading in readings]
    heard = [reading for reading, reason in zip(readings, reasons, strict=True) if not reason]
    voices = _voices(heard)
    voiced = []
    for reading, reason in zip(readings, reasons, strict=True):
        notes = tuple(note for note in reading.notes if note not in {SUBMITTED_NOTE, ECHO_NOTE})
        if reason:
            voiced.append(replace(reading, voice="", notes=(*notes, reason)))
        else:
            voice = voices[_owner(reading.excerpt.source)]
            voiced.append(replace(reading, voice=voice, notes=notes))
    return tuple(voiced)


def copied_pairs(readings: Sequence[Reading]) -> list[tuple[str, str]]:
    """The ids of sources that print the same story or the same passage, sorted."""
    pairs = ((one.id, other.id) for one, other in _copies(readings))
    return sorted({(min(pair), max(pair)) for pair in pairs})


def _owner(source: SourceText) -> str:
    credibility = source.credibility
    if name := credibility.owner_group or credibility.domain:
        return name
    host = host_of(unwrap_archive(source.url))
    return registrable_domain(host) if host else f"source:{source.id}"


def _voices(readings: Sequence[Reading]) -> dict[str, str]:
    weights: dict[str, float] = {}
    for source in (reading.excerpt.source for reading in readings):
        weights[_owner(source)] = max(weights.get(_owner(source), 0.0), source.credibility.weight)
    groups = {owner: frozenset({owner}) for owner in weights}
    # A source that may not decide may not join two that do, either.
    for one, other in _copies([r for r in readings if r.excerpt.source.credibility.can_decide]):
        joined = groups[_owner(one)] | groups[_owner(other)]
        groups |= dict.fromkeys(joined, joined)
    return {
        owner: min(group, key=lambda member: (-weights[member], member))
        for owner, group in groups.items()
    }


def _copies(readings: Sequence[Reading]) -> Iterator[tuple[SourceText, SourceText]]:
    texts = [
        (r, _shingles(r.excerpt.quote), _shingles(r.excerpt.source.text))
        for r in readings
        # Fact checks of one claim all quote it, yet each was made independently.
        if not r.excerpt.source.declared_stance
    ]
    for (one, quote, story), (other, other_quote, other_story) in combinations(texts, 2):
        sources = one.excerpt.source, other.excerpt.source
        # A debunk quotes what it debunks, and a copy with one figure changed says something else.
        are_opposed = {one.stance, other.stance} == {Stance.SUPPORTS, Stance.REFUTES}
        if sources[0].id == sources[1].id or are_opposed:
            continue
        is_same_passage = one.stance == other.stance != Stance.DISCUSSES and _is_copied(
            quote, other_quote, _COPIED_PASSAGE, _PASSAGE_SHINGLES
        )
        if (
            is_same_passage
            or (story and story == other_story)
            or _is_copied(story, other_story, _COPIED_STORY, _STORY_SHINGLES)
        ):
            yield sources


def _is_copied(one: Shingles, other: Shingles, share: float, least: int) -> bool:
    shorter = min(len(one), len(other))
    return shorter >= least and len(one & other) >= share * shorter


def _reason_to_silence(statement: Statement, reading: Reading) -> str:
    if reading.set_by_editor:
        return ""
    if _is_submitted(statement, reading.excerpt.source):
        return SUBMITTED_NOTE
    return ECHO_NOTE if _is_echo(statement, reading) else ""


def _is_submitted(statement: Statement, source: SourceText) -> bool:
    if statement.context_url and page_key(statement.context_url) == page_key(source.url):
        return True
    article, story = _shingles(statement.context_text), _shingles(source.text)
    if len(article) < len(_shingles(statement.text)) + _PASSAGE_SHINGLES or not story:
        return False
    # Shares of the source, not of the shorter text: a fact check may quote a whole post.
    shared = len(article & story)
    if source.origin in {Origin.WEB, Origin.SNIPPET}:
        is_reprinted = len(article) >= 5 * _STORY_SHINGLES and shared >= 0.8 * len(article)
        return is_reprinted or (
            shared >= _PASSAGE_SHINGLES and shared >= _COPIED_STORY * len(story)
        )
    # A text may rightly quote the documents that came with it, or the desk's library.
    return shared >= _COPIED_STORY * max(len(story), len(article))


def _is_echo(statement: Statement, reading: Reading) -> bool:
    source = reading.excerpt.source
    is_vouched_for = (
        source.origin in {Origin.LIBRARY, Origin.FACT_CHECK}
        or source.credibility.weight > DEFAULT_WEIGHT
    )
    if reading.stance is not Stance.SUPPORTS or is_vouched_for:
        return False
    claim, quote = _words(statement.text), _words(reading.excerpt.quote)
    if f" {' '.join(claim)} " not in f" {' '.join(quote)} ":
        return False
    is_a_post = Flag.USER_GENERATED in source.credibility.flags
    is_all_it_says = len(_words(source.text)) <= len(claim) + 2
    if not source.url:
        # An answer may rightly quote the document that was sent with it.
        return is_all_it_says and len(claim) >= _ECHO_WORDS
    return is_a_post or is_all_it_says or len(claim) >= _ECHO_WORDS


def _words(text: str) -> list[str]:
    return _WORD.findall(text[:_COMPARED_CHARS].casefold())


def _shingles(text: str) -> Shingles:
    return _shingles_of_opening(text[:_COMPARED_CHARS])


@lru_cache(maxsize=256)
def _shingles_of_opening(text: str) -> Shingles:
    words = _words(text)
    if len(words) < _SHINGLE_WORDS:
        return frozenset({tuple(words)} if words else ())
    return frozenset(zip(*(words[i:] for i in range(_SHINGLE_WORDS)), strict=False))
