"""Merge repeated claims, and put the rest in the order in which to check them."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from claims.detection.types import ClaimType, DetectedClaim
from claims.detection.wordlists import word_lists
from verifact.nlp.dates import find_dates
from verifact.nlp.embedder import Embedder
from verifact.nlp.keywords import coverage, words
from verifact.nlp.quantities import find_quantities
from verifact.nlp.sentences import Span

# Scores this close are alike, and the type decides between them.
_LIKE_SCORE = 0.02
_RANK = {kind: rank for rank, kind in enumerate(ClaimType)}
_MAIN_CLAIM_CANDIDATES = 40
_LEAST_LIKENESS_TO_TITLE = 0.3


def merge_repeats(claims: Sequence[DetectedClaim], language: str) -> list[DetectedClaim]:
    groups: dict[Hashable, list[DetectedClaim]] = {}
    for claim in claims:
        groups.setdefault(_content(claim.text, language), []).append(claim)
    return [
        replace(
            first,
            score=max(claim.score for claim in (first, *later)),
            repeats=tuple(Span(c.start, c.end) for c in later if c.start != first.start),
        )
        for first, *later in groups.values()
    ]


def by_priority(claims: Sequence[DetectedClaim]) -> list[DetectedClaim]:
    return sorted(claims, key=lambda claim: _LIKE_SCORE * _RANK[claim.type] - claim.score)


def main_claim_first(
    claims: list[DetectedClaim], title: str, *, embedder: Embedder, language: str
) -> list[DetectedClaim]:
    """An article's main claim is the one near its top that says what its title says."""
    candidates = sorted(claims, key=lambda claim: claim.start)[:_MAIN_CLAIM_CANDIDATES]
    if len(candidates) < 2:
        return claims
    vectors = embedder.embed([title, *(claim.text for claim in candidates)])
    likeness = [
        (float(vector @ vectors[0]) + coverage(title, claim.text, language)) / 2
        for claim, vector in zip(candidates, vectors[1:], strict=True)
    ]
    if max(likeness) < _LEAST_LIKENESS_TO_TITLE:
        return claims
    main = candidates[likeness.index(max(likeness))]
    return [main, *(claim for claim in claims if claim is not main)]


def _content(text: str, language: str) -> Hashable:
    """Equal for wordings that differ only in small words, numbers' spelling or a date's place.

    Embeddings would merge more, but they also merge "exports rose" with "imports rose", and a
    merged claim is never checked.
    """
    periods = find_dates(text, language)
    when = None
    if len(periods) == 1 and periods[0].first:
        [period] = periods
        lead, _, word_before = text[: period.start].rstrip().rpartition(" ")
        when = (word_before.lower(), period.first, period.last)
        text = f"{lead} {text[period.end :]}"
    for quantity in reversed(find_quantities(text, language)):
        # `words` would cut at the point and drop the sign.
        value = f"{quantity.value} {quantity.unit} {quantity.bound}".encode().hex()
        kept = text[quantity.start : quantity.end] if quantity.bound == "range" else ""
        text = f"{text[: quantity.start]} {value} {kept} {text[quantity.end :]}"
    filler = word_lists(language).filler
    return when, tuple(word for word in words(text) if not filler.fullmatch(word))
