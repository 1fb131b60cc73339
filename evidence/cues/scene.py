"""A claim and an excerpt, analysed once for all the rules."""

from datetime import date
from functools import cached_property, lru_cache

import regex

from evidence.types import Excerpt, Statement
from verifact.nlp.dates import Period, find_dates
from verifact.nlp.differences import negation_between
from verifact.nlp.entities import Name, find_names, missing_names
from verifact.nlp.keywords import stems
from verifact.nlp.language import detect_language
from verifact.nlp.negation import find_direction
from verifact.nlp.quantities import Agreement, Quantity, compare_quantities, find_quantities
from verifact.nlp.sentences import split_sentences
from verifact.nlp.text import one_line

# The share of the claim's content words that a sentence has when it says the same again.
RESTATES = 0.7

_MAX_CHARS = 3000
_NEIGHBOUR_CHARS = 400
# Search engines put the page's date in front of a snippet.
_SNIPPET_DATE = regex.compile(r"^\p{Lu}\p{Ll}{2} \d\d?, \d{4} (?:\.\.\.|[—·-]) ")


class Wording:
    """One piece of text. Each analysis is made when a rule first asks for it."""

    def __init__(self, text: str, language: str, written_on: date | None) -> None:
        self.text = one_line(text)
        self.language = language
        self.written_on = written_on

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(self.text, self.language)

    @cached_property
    def names(self) -> list[Name]:
        return find_names(self.text, self.language)

    @cached_property
    def quantities(self) -> list[Quantity]:
        return find_quantities(self.text, self.language)

    @cached_property
    def periods(self) -> list[Period]:
        """The times that it names, where they can be placed in the calendar."""
        return [p for p in find_dates(self.text, self.language, self.written_on) if p.first]

    @cached_property
    def topic(self) -> frozenset[str]:
        """Its stems, without those of its numbers and dates."""
        figures = " ".join([*(q.text for q in self.quantities), *(p.text for p in self.periods)])
        return self.stems - stems(figures, self.language)


_wording = lru_cache(maxsize=512)(Wording)


class Scene:
    def __init__(self, statement: Statement, excerpt: Excerpt) -> None:
        self.statement = statement
        self.source = source = excerpt.source
        self.claim = _wording(statement.text[:_MAX_CHARS], statement.language, statement.claim_date)
        quote = _SNIPPET_DATE.sub("", excerpt.quote[:_MAX_CHARS])
        self.language = source.language
        if source.language != statement.language:
            self.language = detect_language(quote, source.language)
        self.quote = self.wording(quote)
        self.title = self.wording(source.title[:_NEIGHBOUR_CHARS])
        self.sentences = self._sentences(quote) or [self.quote]
        self.focus = max(self.sentences, key=self.coverage)
        """The sentence of the excerpt that is nearest to the claim."""
        self._text_before = source.text[max(excerpt.start - _NEIGHBOUR_CHARS, 0) : excerpt.start]
        self._text_after = source.text[excerpt.end : excerpt.end + _NEIGHBOUR_CHARS]

    def wording(self, text: str) -> Wording:
        return _wording(text, self.language, self.source.published)

    @cached_property
    def before(self) -> list[Wording]:
        """The sentences that lead up to the focus, inside the excerpt or not."""
        return (
            self._sentences(self._text_before) + self.sentences[: self.sentences.index(self.focus)]
        )

    @cached_property
    def after(self) -> list[Wording]:
        rest = self.sentences[self.sentences.index(self.focus) + 1 :]
        return rest + self._sentences(self._text_after)

    @cached_property
    def surroundings(self) -> str:
        return "\n".join([self.title.text, self._text_before, self.quote.text, self._text_after])

    @property
    def is_same_language(self) -> bool:
        return self.language == self.claim.language

    def coverage(self, wording: Wording) -> float:
        """The share of the claim's content words, apart from its figures, that `wording` has."""
        wanted = self.claim.topic
        return len(wanted & wording.stems) / len(wanted) if wanted else 0.0

    @cached_property
    def restates(self) -> bool:
        return len(self.claim.stems) > 1 and self.coverage(self.focus) >= RESTATES

    @cached_property
    def absent_names(self) -> list[Name]:
        """The claim's names that neither the excerpt, its title nor its neighbours mention."""
        return missing_names(self.claim.text, self.surroundings, self.claim.language)

    def agreement(self, claimed: Quantity, wording: Wording) -> Agreement:
        """The best that any figure of `wording` does for one figure of the claim."""
        found = {compare_quantities(claimed, quantity) for quantity in wording.quantities}
        best_first = (Agreement.AGREES, Agreement.OPEN, Agreement.DIFFERS)
        return next((a for a in best_first if a in found), Agreement.UNRELATED)

    def is_opposite(self, text: str) -> bool:
        """`text` negates the claim, or has it rise where the claim has it fall."""
        claimed, found = (find_direction(t, self.language) for t in (self.claim.text, text))
        is_reversed = bool(claimed and found and claimed[0] != found[0])
        return is_reversed != bool(negation_between(self.claim.text, text, self.language))

    def _sentences(self, text: str) -> list[Wording]:
        return [self.wording(text[a:b]) for a, b in split_sentences(text, self.language)]
