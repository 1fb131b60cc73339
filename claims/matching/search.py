"""Search published fact checks and the desk's own ratings."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from typing import Literal

from django.utils import timezone

from accounts.models import Actor, Visibility
from claims.matching.desk import catch_up_with_approvals, desk_credibility
from claims.matching.entries import Match
from evidence.factchecks import google
from evidence.factchecks.claimreview import MAX_FIELD_CHARACTERS
from evidence.factchecks.models import FactCheck, rating_table
from evidence.factchecks.ranking import Signals, as_query, likeness
from evidence.factchecks.ratings import RatingTable
from evidence.factchecks.relation import changes_between
from evidence.factchecks.store import collections_for, searched_text
from evidence.factchecks.types import Change, Meaning, Review
from evidence.index import service as index
from evidence.index.embedding import embedder_for
from evidence.runtime import get_models
from evidence.types import Statement
from sources.credibility import credibility_of
from verifact.errors import InvalidInputError, TooLargeError
from verifact.nlp.keywords import coverage
from verifact.nlp.language import detect_language
from verifact.nlp.text import one_line

MAX_MATCHES = 20
RERANKED = 10
# Below this score two claims are too far apart for a list of their differences to mean anything.
LEAST_COMPARED = 0.05


def find_matches(
    *,
    actor: Actor,
    text: str,
    limit: int = 5,
    claim_date: date | None = None,
    ask_google: bool = False,
) -> list[Match]:
    """The nearest checks that `actor` may see, best first, however far off they are.

    Google's terms let its results be shown, but not kept.
    """
    if len(text) > MAX_FIELD_CHARACTERS:
        raise TooLargeError(
            f"The text is longer than the limit of {MAX_FIELD_CHARACTERS:,} characters.",
            field="text",
        )
    if not (text := one_line(text)):
        raise InvalidInputError("The text is empty.", field="text")
    if not 1 <= limit <= MAX_MATCHES:
        raise InvalidInputError(f"limit must be from 1 to {MAX_MATCHES}.", field="limit")
    matcher = Matcher(Statement(text, claim_date, language=detect_language(as_query(text))))
    matches = matcher.among_stored(actor, limit=limit)
    if ask_google:
        matches += matcher.among(google.search_claims(matcher.query), "google", limit=limit)
    return best_first(matches)[:limit]


def best_first(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: (not match.is_same, -match.score))


class Matcher:
    """Compares one statement with earlier checks."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.query = as_query(statement.text) or statement.text

    def among_stored(
        self, actor: Actor, *, limit: int, least_similarity: float = -1.0, with_own: bool = True
    ) -> list[Match]:
        """With nothing stored this is three small queries, and loads no model."""
        catch_up_with_approvals()
        hits = index.search(
            collections_for(actor),
            self.query,
            language=self.statement.language,
            limit=max(limit, RERANKED),
        )
        hits = [hit for hit in hits if max(hit.similarity, hit.keyword_score) >= least_similarity]
        visible = FactCheck.objects.visible_to(actor)
        checks = (visible if with_own else visible.filter(is_own=False)).in_bulk(
            [hit.key for hit in hits], field_name="public_id"
        )
        hits = [hit for hit in hits if hit.key in checks]
        scores = self._scores([(h.text, h.similarity, h.keyword_score) for h in hits])
        return best_first(
            self._stored(checks[hits[at].key], scores[at]) for at in _highest(scores, limit)
        )

    def among(
        self, reviews: Sequence[Review], origin: Literal["google", "page"], *, limit: int
    ) -> list[Match]:
        """For reviews that are not in the index."""
        if not reviews:
            return []
        language = self.statement.language
        texts = [searched_text(review) for review in reviews]
        query, *vectors = embedder_for(language).embed([self.query, *texts])
        scores = self._scores(
            [
                (text, float(vector @ query), coverage(self.query, text, language))
                for text, vector in zip(texts, vectors, strict=True)
            ]
        )
        return best_first(
            self._other(reviews[at], origin, scores[at]) for at in _highest(scores, limit)
        )

    def _scores(self, candidates: list[tuple[str, float, float]]) -> list[float]:
        logits = get_models().reranker.score(self.query, [text for text, _, _ in candidates])
        return [
            likeness(Signals(similarity, keyword_score, logit))
            for (_, similarity, keyword_score), logit in zip(candidates, logits, strict=True)
        ]

    def _stored(self, check: FactCheck, score: float) -> Match:
        if not check.is_own:
            return self._other(check.review, "imported", score, check.public_id)
        meaning, credibility = Meaning(check.own_meaning), desk_credibility(check.publisher)
        changes = self._changes(check.review, score)
        is_public = check.visibility == Visibility.PUBLIC
        return Match(
            check.review, "desk", meaning, credibility, score, changes, check.public_id, is_public
        )

    def _other(
        self,
        review: Review,
        origin: Literal["imported", "google", "page"],
        score: float,
        public_id: str = "",
    ) -> Match:
        meaning, credibility = self._ratings.meaning_of(review.rating), credibility_of(review.url)
        changes = self._changes(review, score)
        return Match(review, origin, meaning, credibility, score, changes, public_id)

    def _changes(self, review: Review, score: float) -> tuple[Change, ...]:
        if score < LEAST_COMPARED:
            return (Change("meaning"),)
        today = timezone.localdate()
        return changes_between(self.statement, review, models=get_models(), today=today)

    @cached_property
    def _ratings(self) -> RatingTable:
        return rating_table()


def _highest(scores: list[float], limit: int) -> list[int]:
    return sorted(range(len(scores)), key=lambda at: -scores[at])[:limit]
