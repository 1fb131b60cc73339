"""The terms that a text is found by. Both databases get them ready-made, so both agree."""

import re
from itertools import pairwise

from evidence.index.models import Collection
from verifact.nlp.keywords import keywords, stem, stop_words, words

MAX_QUERY_WORDS = 64

_MAX_TERM_CHARACTERS = 48
_NOT_IN_A_TERM = re.compile(r"[^\w.]")


def terms_of(collection: Collection, text: str, language: str) -> list[str]:
    """In order, with repeats."""
    content = set(keywords(text, language))
    every = words(text)
    found = [stem(word, language) for word in every if word in content]
    return _marked(collection, found + _compounds(every, language))


def query_terms(collection: Collection, query: str, language: str) -> list[list[str]]:
    """For each word, its stem in every language of the collection, so that names match across."""
    languages = dict.fromkeys([language, *collection.languages])
    forms = [
        [stem(word, each) for each in languages]
        for word in keywords(query, language, MAX_QUERY_WORDS)
    ]
    forms += [[pair] for pair in _compounds(words(query), language)[:MAX_QUERY_WORDS]]
    by_first = {each[0]: each for each in forms}
    return [list(dict.fromkeys(_marked(collection, each))) for each in by_first.values()]


def _compounds(syllables: list[str], language: str) -> list[str]:
    """Vietnamese puts spaces between syllables, and most of its words have two."""
    if language != "vi":
        return []
    stops = stop_words(language)
    return [f"{a}_{b}" for a, b in pairwise(syllables) if a not in stops and b not in stops]


def _marked(collection: Collection, terms: list[str]) -> list[str]:
    # With this on each term, one full-text index serves all collections without a join.
    prefix = f"{collection.pk}_"
    return [prefix + _NOT_IN_A_TERM.sub("", term)[:_MAX_TERM_CHARACTERS] for term in terms]
