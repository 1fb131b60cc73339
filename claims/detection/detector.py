"""From a text to the claims in it that are worth checking."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from claims.detection.checkability import likely_kind, sure_kind
from claims.detection.context import in_context
from claims.detection.kinds import type_of
from claims.detection.ordering import by_priority, main_claim_first, merge_repeats
from claims.detection.scoring import THRESHOLD, score_sentences
from claims.detection.segments import find_sentences, plain
from claims.detection.standalone import stand_alone
from claims.detection.types import DetectedClaim, Detection, Sentence, SetAside, Uncheckable
from claims.detection.wordlists import word_lists
from claims.options import MAX_TEXT_CHARACTERS
from verifact.errors import TooLargeError
from verifact.nlp.clauses import split_claim
from verifact.nlp.language import detect_language
from verifact.nlp.models import Models

_LANGUAGE_SAMPLE = 5_000


def detect_claims(
    text: str,
    *,
    models: Models,
    claim_date: date | None = None,
    language: str | None = None,
    title: str = "",
    speaker: str = "",
) -> Detection:
    """Offsets count in `text` as given. The claim that says what `title` says comes first."""
    _refuse_if_too_long(text)
    language = language or detect_language(plain(text[:_LANGUAGE_SAMPLE]))
    today = claim_date or date.today()
    embedder = models.embedder if language == "en" else models.multilingual_embedder

    sentences = [replace(s, speaker=s.speaker or speaker) for s in find_sentences(text, language)]
    texts = [sentence.text for sentence in sentences]
    alone = score_sentences(texts, models=models, language=language)
    scores = in_context(texts, alone.values, language)
    reworded = stand_alone(sentences, language=language, claim_date=claim_date, embedder=embedder)

    claims: list[DetectedClaim] = []
    set_aside: list[SetAside] = []
    for index, (sentence, score) in enumerate(zip(sentences, scores, strict=True)):
        start, end = sentence.start, sentence.end
        if kind := _why_set_aside(sentence.text, score, language):
            set_aside.append(SetAside(text[start:end], start, end, kind, kind.reason))
            continue
        claims += [
            DetectedClaim(
                text=part,
                start=start,
                end=end,
                wording=text[start:end],
                before=_wording(text, sentences, index - 1),
                after=_wording(text, sentences, index + 1),
                type=type_of(part, language, today),
                score=round(score, 4),
            )
            for part in _checkable_parts(reworded[index], language)
        ]

    claims = by_priority(merge_repeats(claims, language))
    if title:
        claims = main_claim_first(claims, title, embedder=embedder, language=language)
    warnings = (alone.warning,) if alone.warning else ()
    return Detection(tuple(claims), tuple(set_aside), language, warnings)


def _refuse_if_too_long(text: str) -> None:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise TooLargeError(
            f"The text has {len(text):,} characters, and the limit is {MAX_TEXT_CHARACTERS:,}. "
            "Send it in parts.",
            field="text",
        )


def _why_set_aside(text: str, score: float, language: str) -> Uncheckable | None:
    if word_lists(language).disclaimer.search(text):
        return Uncheckable.NO_CLAIM
    return sure_kind(text, language) or (likely_kind(text, language) if score < THRESHOLD else None)


def _checkable_parts(text: str, language: str) -> list[str]:
    return [part for part in split_claim(text, language) if not sure_kind(part, language)] or [text]


def _wording(text: str, sentences: Sequence[Sentence], index: int) -> str:
    return (
        text[sentences[index].start : sentences[index].end] if 0 <= index < len(sentences) else ""
    )
