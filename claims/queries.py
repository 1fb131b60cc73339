"""What to search for, the most promising first, without an LLM."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np

from evidence.runtime import get_models
from evidence.types import Statement
from verifact.nlp.clauses import split_claim
from verifact.nlp.dates import find_dates
from verifact.nlp.embedder import Vectors
from verifact.nlp.entities import find_names
from verifact.nlp.keywords import keywords, words
from verifact.nlp.quantities import find_quantities
from verifact.nlp.text import one_line

MAX_QUERIES = 10
MAX_CLAIM_WORDS = 32
MAX_TERMS = 10
MAX_CANDIDATES = 60
DIVERSE_TERMS = (5, 3)
DIVERSITY = 0.4

Embed = Callable[[Sequence[str]], Vectors]

# How fact checkers head their work, and how denials are worded.
_DISPROOF = {
    "en": ("fact check", "false debunked hoax"),
    "sv": ("faktakoll", "falskt"),
    "vi": ("kiểm chứng", "tin giả"),
}


def write_queries(statement: Statement, embed: Embed | None = None) -> Iterator[str]:
    """Up to 10 distinct queries. They are made on demand: the early ones need no model."""
    return islice(_distinct(_candidates(statement, embed)), MAX_QUERIES)


def _candidates(statement: Statement, embed: Embed | None) -> Iterator[str]:
    text, language = one_line(statement.text), statement.language
    terms = keywords(text, language)
    names = list(dict.fromkeys(name.text for name in find_names(text, language)))[:4]
    quantities = find_quantities(text, language)[:3]
    figures = [quantity.text for quantity in quantities]
    periods = find_dates(text, language, statement.claim_date)[:2]
    times = [str(p.first.year) if p.is_relative and p.first else p.text for p in periods]
    taken = set(words(" ".join([*names, *figures, *(period.text for period in periods)])))
    taken -= {word for quantity in quantities for word in words(quantity.noun or "")}
    topic = [term for term in terms if term not in taken and not re.search(r"\d", term)]
    gist = " ".join(terms[:MAX_TERMS])
    fact_check, denial = _DISPROOF.get(language, _DISPROOF["en"])

    yield text if len(text.split()) <= MAX_CLAIM_WORDS else " ".join(terms[:MAX_CLAIM_WORDS])
    if not terms:
        return
    yield f"{gist} {fact_check}"
    # Without the claim's own figures, the pages that give the true ones are found too.
    yield " ".join([*names, *topic[:6]])
    if names and (figures or times):
        yield " ".join([*names, *figures, *times])
    diverse = _diverse(text, topic[:MAX_CANDIDATES], embed or _embedder(language))
    yield " ".join([*names[:1], *diverse[: DIVERSE_TERMS[0]], *times[:1]])
    yield " ".join([*names[:2], *(diverse[:4] or figures), denial])
    if statement.speaker:
        yield " ".join([one_line(statement.speaker), *diverse[: DIVERSE_TERMS[0]], *figures[:1]])
    if len(parts := split_claim(text, language)) > 1:
        yield from parts[:3]
    yield " ".join(names[:2])
    if len(diverse) > 1:
        yield " ".join([*diverse[: DIVERSE_TERMS[1]], *figures])
    for name in names[1:]:
        yield " ".join([name, *diverse[:2]])


def _distinct(queries: Iterator[str]) -> Iterator[str]:
    """To a search engine, the same words in another order are the same query."""
    seen: set[frozenset[str]] = set()
    for query in queries:
        bag = frozenset(words(query))
        if bag and bag not in seen:
            seen.add(bag)
            yield query


def _embedder(language: str) -> Embed:
    models = get_models()
    return (models.embedder if language == "en" else models.multilingual_embedder).embed


def _diverse(text: str, terms: Sequence[str], embed: Embed) -> list[str]:
    """Maximal marginal relevance: terms close to the claim and far from those already taken."""
    if len(terms) <= min(DIVERSE_TERMS):
        return list(terms)
    vectors = embed([text, *terms])
    relevance, likeness = vectors[1:] @ vectors[0], vectors[1:] @ vectors[1:].T
    chosen = [int(np.argmax(relevance))]
    while len(chosen) < min(max(DIVERSE_TERMS), len(terms)):
        scores = (1 - DIVERSITY) * relevance - DIVERSITY * likeness[:, chosen].max(axis=1)
        scores[chosen] = -np.inf
        chosen.append(int(np.argmax(scores)))
    return [terms[index] for index in chosen]
