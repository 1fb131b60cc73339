"""Same people, same event: a passage about another one neither supports nor refutes.

One differing detail is how a claim is refuted. When the people differ too, or the time as well
as the figure, the passage reports something else, which an NLI model reads as contradiction.
"""

from dataclasses import replace
from itertools import pairwise

from evidence.cues import Cues
from evidence.ranking import Passage
from evidence.types import Stance, Statement
from verifact.nlp.entities import find_names
from verifact.nlp.keywords import keywords, stems, stop_words, words

_SIDES = frozenset({Stance.SUPPORTS, Stance.REFUTES})
_STATES = frozenset({"is", "are", "was", "were", "has", "have", "had", "stood"})


def with_gate(statement: Statement, passage: Passage, cues: Cues) -> Cues:
    if cues.forced:
        return cues
    if note := _other_matter(statement, passage, cues):
        return replace(cues, barred=_SIDES, notes=cues.notes or (note,))
    if _is_same_value(cues):
        return replace(cues, forced=Stance.SUPPORTS)
    return cues


def _other_matter(statement: Statement, passage: Passage, cues: Cues) -> str:
    found = cues.features
    is_disputed = found["debunk_words"] or found["negation_differs"]
    if found["other_subject"] and not is_disputed and _is_like_event(statement, passage):
        return "The passage names other people or places than the claim does."
    if found["numbers_differ"] and _has_other_subject(statement, passage):
        return "The passage gives a figure for something else."
    if found["planned"] == 1 and not (found["survived"] or is_disputed):
        return "The passage speaks of a plan or a threat."
    is_a_level = found["numbers_differ"] or (found["numbers_agree"] and _states_a_level(statement))
    if found["time_conflict"] and is_a_level:
        return "The passage gives a figure for another time."
    return ""


def _is_like_event(statement: Statement, passage: Passage) -> bool:
    """The same kind of thing is said, in the same way, and more than the names differs."""
    text, language = statement.text, statement.language
    names = " ".join(name.text for name in find_names(text, language))
    said = stems(text, language) - stems(names, language)
    lacking = said - stems(passage.premise, language)
    opening = keywords(text, language, limit=2)
    opens_alike = bool(set(opening) & set(keywords(passage.excerpt.quote, language, limit=2)))
    return opens_alike and 0 < len(lacking) <= len(said) / 2


def _has_other_subject(statement: Statement, passage: Passage) -> bool:
    """As in "Tesla sold" and "Ford sold", where a capital letter does not show a name."""
    claim, quote = words(statement.text), words(passage.excerpt.quote)
    return (
        len(claim) > 2
        and claim[1:2] == quote[1:2]
        and claim[0] not in words(passage.premise)
        and not {claim[0], quote[0]} & stop_words(statement.language)
    )


def _states_a_level(statement: Statement) -> bool:
    """As in "was 4%": it may have been the same in the other year too."""
    claim = words(statement.text)
    return any(a in _STATES and b[0].isdigit() for a, b in pairwise(claim))


def _is_same_value(cues: Cues) -> bool:
    """The rules found the claim's very words, with its figure rounded or in other units."""
    found = cues.features
    doubts = ("negation_differs", "direction_differs", "hedged", "attributed", "debunk_words")
    return (
        found["number_restated"] > 0
        and cues.barred == {Stance.REFUTES}
        and not any(found[name] for name in doubts)
    )
