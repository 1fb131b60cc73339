"""BM25, with a bound on the work however common the query's words are."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from itertools import combinations

from evidence.index.models import Collection, Term
from evidence.index.stores import get_store
from evidence.index.terms import query_terms
from evidence.index.types import Clause

SATURATION = 1.2
LENGTH_PENALTY = 0.6
MAX_POSTINGS = 2_000
"""The entries listed for one query's rarest terms. Its other terms are looked up in pairs."""
MAX_POSTINGS_OF_A_PAIR = 300
MAX_PAIRED_TERMS = 3


class KeywordQuery:
    """Words count by their rarity in all the collections searched, so that scores compare."""

    def __init__(self, collections: list[Collection], query: str, language: str) -> None:
        by_collection = [query_terms(each, query, language) for each in collections]
        every = [term for words in by_collection for forms in words for term in forms]
        self._frequency = dict(Term.objects.filter(text__in=every).values_list("text", "entries"))
        self._terms = {
            each: [term for forms in words for term in forms]
            for each, words in zip(collections, by_collection, strict=True)
        }
        self._size = size = sum(each.size for each in collections)
        self._usual_length = max(sum(each.term_count for each in collections) / size, 1)
        self._weight: dict[str, float] = {}
        self._best_score = 0.0
        for word in zip(*by_collection, strict=True):
            forms = [term for forms in word for term in forms]
            holders = min(sum(self._frequency.get(term, 0) for term in forms), size)
            weight = math.log(1 + (size - holders + 0.5) / (max(holders, 1) + 0.5))
            self._weight |= dict.fromkeys(forms, weight)
            self._best_score += weight

    @property
    def terms(self) -> Set[str]:
        return self._weight.keys()

    def candidates(self, limit: int) -> list[int]:
        """The ids of the entries that hold most of the query, rare terms counting for more."""
        clauses = [
            clause for each, terms in self._terms.items() for clause in self._clauses(each, terms)
        ]
        scores: defaultdict[int, float] = defaultdict(float)
        counted: defaultdict[str, set[int]] = defaultdict(set)
        for clause, found in zip(clauses, get_store().holding(clauses), strict=True):
            for term in clause.terms:
                counted[term].update(found)
        for term, holders in counted.items():
            weight = self._weight[term]
            for pk in holders:
                scores[pk] += weight
        # The id settles a tie, so that both stores choose alike.
        return [pk for _, pk in heapq.nlargest(limit, zip(scores.values(), scores, strict=True))]

    def score(self, entry_terms: str) -> float:
        terms = entry_terms.split()
        length = 1 - LENGTH_PENALTY + LENGTH_PENALTY * len(terms) / self._usual_length
        found = Counter(term for term in terms if term in self._weight)
        score = sum(
            self._weight[term] * times * (SATURATION + 1) / (times + SATURATION * length)
            for term, times in found.items()
        )
        return score / self._best_score if found else 0.0

    def _clauses(self, collection: Collection, terms: list[str]) -> Iterator[Clause]:
        present = sorted(set(terms) & self._frequency.keys(), key=lambda t: (self._frequency[t], t))
        left = allowed = max(MAX_POSTINGS * collection.size // self._size, MAX_POSTINGS_OF_A_PAIR)
        while present and self._frequency[present[0]] <= left:
            left -= self._frequency[present[0]]
            yield Clause((present.pop(0),), allowed)
        if not present:
            return
        groups = [tuple(present), *combinations(present[:MAX_PAIRED_TERMS], 2)]
        if left == allowed:
            groups.append((present[0],))
        for group in dict.fromkeys(groups):
            yield Clause(group, MAX_POSTINGS_OF_A_PAIR)
