"""A claim that names the wrong relative, office holder or capital."""

from collections.abc import Iterator
from datetime import date
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

import regex

from evidence.cues.scene import Scene, Wording
from evidence.cues.types import NO_SIDE, NO_SUPPORT, Cue
from evidence.types import Stance
from verifact.nlp.entities import same_name
from verifact.nlp.keywords import words
from verifact.nlp.negation import is_negated
from verifact.nlp.phrases import Pattern, Phrases

FEATURES = ("relation_agrees", "relation_conflict", "relation_other")

_ONE_FOR_EVER = {"father": "father|dad|far|pappa|cha|bố", "mother": "mother|mom|mum|mor|mamma|mẹ"}
_ONE_AT_A_TIME = {
    "spouse": "wife|husband|spouse|fru|hustru|make|maka|vợ|chồng",
    "president": "president|tổng thống|chủ tịch nước",
    "prime minister": "prime minister|statsminister|premiärminister|thủ tướng",
    "chancellor": "chancellor|förbundskansler",
    "chief executive": "ceo|chief executive(?: officer)?|vd|tổng giám đốc",
    "mayor": "mayor|borgmästare|thị trưởng",
    "governor": "governor|guvernör|thống đốc",
    "king": "king|kung|vua",
    "capital": "capital(?: city)?|huvudstad(?:en)?|thủ đô",
}
_MANY = {
    "child": "son|daughter|child|dotter|con(?: trai| gái)?",
    "sibling": "brother|sister|bror|syster|(?:anh|em) trai|(?:chị|em) gái",
}
_ROLES = _ONE_FOR_EVER | _ONE_AT_A_TIME | _MANY

# In these forms the names have been replaced by §0, §1... and "his" or "her" stands for the title.
_FORMS = {
    "en": [
        r"OWNER(?:['’]s?)? (?:current )?ROLE(?:,| IS)? HOLDER",
        r"HOLDER(?:,| IS) OWNER['’]s? (?:current )?ROLE",
        r"HOLDER(?:,| IS) (?:the |an? )?(?:current )?ROLE of (?:the )?OWNER"
        r"(?: and (?P<also>§\d+))?",
        r"ROLE of (?:the )?OWNER(?:,| IS) HOLDER",
        r"OWNER IS (?P<married>married) to HOLDER",
    ],
    "sv": [
        r"OWNER (?:nuvarande )?ROLE(?:,| IS| heter)? HOLDER",
        r"HOLDER IS OWNER ROLE",
        r"HOLDER(?:,| IS) ROLE (?:till|i|för) OWNER(?: och (?P<also>§\d+))?",
        r"ROLE (?:till|i|för) OWNER IS HOLDER",
        r"OWNER IS (?P<married>gift) med HOLDER",
    ],
    "vi": [
        r"ROLE (?:của )?(?:ông |bà |nước )?OWNER IS (?:ông |bà )?HOLDER",
        r"HOLDER IS ROLE (?:của )?(?:ông |bà |nước )?OWNER(?: và (?:bà )?(?P<also>§\d+))?",
    ],
}
_NOT_CURRENT = Phrases(
    en=r"""former | ex | then | late | vice | deputy | acting | elect | step\w* | adopt\w+ | foster
        | until | co""",
    sv=r"tidigare | förre | förra | dåvarande | vice | styv\w+",
    vi=r"cựu | nguyên | phó | nuôi | cũ | từng",
)
# Where every word has a capital, any word passes for a name.
_HEADLINE_CASE = regex.compile(r"\w (?:Is|Are|Was|Were|Has|Have|For|With|Says|After|To) ")
_DAYS_CURRENT = 366


class _Tense(Enum):
    PAST = auto()
    PRESENT = auto()
    UNSTATED = auto()


class _Relation(NamedTuple):
    role: str
    owner: str
    holders: tuple[str, ...]
    tense: _Tense


def read(scene: Scene) -> Iterator[Cue]:
    for claimed, rival in _compared(scene):
        yield _mismatch(scene, claimed, *rival) if rival else Cue("relation_agrees")


def names_another_relative(scene: Scene) -> bool:
    kin = {*_ONE_FOR_EVER, *_MANY, "spouse", "parent"}
    return any(rival and claimed.role in kin for claimed, rival in _compared(scene))


def _compared(scene: Scene) -> Iterator[tuple[_Relation, tuple[_Relation, Wording] | None]]:
    """The claim's relations that the excerpt states too, each with the one that differs, if any."""
    claims = _relations(scene.claim, "")
    if not claims:
        return
    subject = scene.title.names[0].text if scene.title.names else ""
    stated = [(r, sentence) for sentence in scene.sentences for r in _relations(sentence, subject)]
    for claimed in claims:
        alike = [
            (r, s)
            for r, s in stated
            if r.role == claimed.role and same_name(r.owner, claimed.owner)
        ]
        if any(same_name(holder, claimed.holders[0]) for r, _ in alike for holder in r.holders):
            yield claimed, None
        elif alike and not _may_be_the_same(claimed, alike[0][0], scene):
            yield claimed, alike[0]


def _may_be_the_same(claimed: _Relation, found: _Relation, scene: Scene) -> bool:
    """ "Michelle" may be Michelle Obama, and across languages a name may be spelt otherwise."""
    one, other = set(words(claimed.holders[0])), set(words(found.holders[0]))
    return (
        one <= other or other <= one or (claimed.role == "capital" and not scene.is_same_language)
    )


def _mismatch(scene: Scene, claimed: _Relation, found: _Relation, sentence: Wording) -> Cue:
    named = f"The source names {' and '.join(found.holders)} as {found.role} of {found.owner}"
    if _allows_only_one(scene, claimed, found, sentence):
        note = f"{named}, not {claimed.holders[0]}."
        return Cue("relation_conflict", note=note, barred=NO_SUPPORT, forced=Stance.REFUTES)
    # The excerpt may go on to say something of the one whom the claim names.
    is_mentioned = any(same_name(claimed.holders[0], name.text) for name in scene.quote.names)
    if is_mentioned or claimed.tense is _Tense.UNSTATED:
        return Cue("relation_other", 0.5)
    note = f"{named}, which does not rule out {claimed.holders[0]}."
    return Cue("relation_other", note=note, barred=NO_SIDE)


def _allows_only_one(scene: Scene, claimed: _Relation, found: _Relation, sentence: Wording) -> bool:
    if found.role in _ONE_FOR_EVER or len(found.holders) == 2:
        return True
    if found.role not in _ONE_AT_A_TIME:
        return False
    if scene.claim.periods:
        return any(p.overlaps(other) for p in scene.claim.periods for other in sentence.periods)
    if claimed.tense is not _Tense.PRESENT or found.tense is _Tense.PAST:
        return False
    if found.role == "capital":
        return True
    # "French President Hollande said" was true when it was written, whenever that was.
    claimed_on, published = scene.statement.claim_date or date.today(), scene.source.published
    if published:
        return abs((claimed_on - published).days) <= _DAYS_CURRENT
    return found.tense is _Tense.PRESENT


@cache
def _patterns(language: str) -> list[Pattern]:
    slots = {
        "OWNER": r"(?P<owner>§\d+|\bhis|\bher|\bhans|\bhennes)",
        "HOLDER": r"(?P<holder>§\d+)(?!\d|['’]s)",
        "ROLE": rf"\b(?P<role>{'|'.join(_ROLES.values())})\b(?!-|['’]s)",
        "IS": r"(?:(?P<present>is|är|là)|(?P<past>was|var))",
    }
    return [
        regex.compile(regex.sub("|".join(slots), lambda slot: slots[slot[0]], form), regex.I)
        for form in _FORMS.get(language, [])
    ]


def _relations(sentence: Wording, subject: str) -> list[_Relation]:
    text, language = sentence.text, sentence.language
    if text.endswith("?") or is_negated(text, language) or _NOT_CURRENT.search(text, language):
        return []
    if _HEADLINE_CASE.search(text):
        return []
    names = {"his": subject, "her": subject, "hans": subject, "hennes": subject}
    for number, name in reversed(list(enumerate(sentence.names))):
        if not regex.fullmatch("|".join(_ROLES.values()), name.text, regex.I):
            text = f"{text[: name.start]}§{number}{text[name.end :]}"
            names[f"§{number}"] = name.text
    relations: list[_Relation] = []
    for pattern in _patterns(language):
        for found in pattern.finditer(text):
            parts = {slot: value.lower() for slot, value in found.groupdict().items() if value}
            owner, holder = names.get(parts["owner"]), names.get(parts["holder"])
            if owner and holder:
                relations += _read_both_ways(parts, owner, holder, names, bool(sentence.periods))
    return relations


def _read_both_ways(
    parts: dict[str, str], owner: str, holder: str, names: dict[str, str], is_dated: bool
) -> Iterator[_Relation]:
    written = parts.get("role", "spouse")
    role = next(role for role, forms in _ROLES.items() if regex.fullmatch(forms, written))
    tense = _Tense.PRESENT if "present" in parts else _Tense.UNSTATED
    if "past" in parts or (is_dated and tense is _Tense.UNSTATED):
        tense = _Tense.PAST
    yield _Relation(role, owner, (holder,), tense)
    if role in {"spouse", "sibling"}:
        yield _Relation(role, holder, (owner,), tense)
    elif role == "child":
        other_parent = names.get(parts.get("also", ""))
        yield _Relation(
            "parent", holder, (owner, other_parent) if other_parent else (owner,), tense
        )
