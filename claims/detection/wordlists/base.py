"""The shape of a language's word lists."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

Pattern = re.Pattern[str]
NOTHING = re.compile(r"(?!)")


def anywhere(choices: str) -> Pattern:
    """Whole words, in any letter case. A line break in `choices` separates choices, like `|`."""
    return re.compile(rf"(?<![\w-])(?:{_joined(choices)})(?![\w-])", re.IGNORECASE)


def opening(choices: str) -> Pattern:
    return re.compile(rf"^\W{{0,3}}(?:{_joined(choices)})(?![\w-])", re.IGNORECASE)


def _joined(choices: str) -> str:
    return "|".join(line.strip() for line in choices.strip().splitlines()).replace("'", "['’]")


@dataclass(frozen=True)
class WordLists:
    """The defaults match nothing, which leaves other languages to the trained detector."""

    # What cannot be checked. These must be sure signs: they overrule the trained detector.
    question: Pattern = NOTHING
    question_without_mark: Pattern = NOTHING
    question_tag: Pattern = NOTHING
    command: Pattern = NOTHING
    stance: Pattern = NOTHING
    taste: Pattern = NOTHING
    future: Pattern = NOTHING
    speculation: Pattern = NOTHING
    promise: Pattern = NOTHING
    disclaimer: Pattern = NOTHING

    # Signs that there is a fact in it after all.
    attribution: Pattern = NOTHING
    scheduled: Pattern = NOTHING
    past: Pattern = NOTHING
    verb: Pattern = NOTHING

    # Weaker signs, which only name the reason once the trained detector has said no.
    evaluation: Pattern = NOTHING
    personal: Pattern = NOTHING
    self_talk: Pattern = NOTHING

    speech: Pattern = NOTHING
    statistical: Pattern = NOTHING
    scientific: Pattern = NOTHING
    definitive: Pattern = NOTHING
    temporal: Pattern = NOTHING
    historical: Pattern = NOTHING

    connective: Pattern = NOTHING
    filler: Pattern = NOTHING
    preposition: Pattern = NOTHING
    he: Pattern = NOTHING
    she: Pattern = NOTHING
    it: Pattern = NOTHING
    they: Pattern = NOTHING
    empty_subject: Pattern = NOTHING
    organisation: Pattern = NOTHING
    place: Pattern = NOTHING
    possessives: frozenset[str] = frozenset()
    possessive_ending: str = ""
    date_formats: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For a year, a month and a day: the preposition, and a format with y, m, month and d."""
    months: tuple[str, ...] = ()
