"""Choose the passages that are read together, for claims that no one passage settles."""

from collections.abc import Sequence

from evidence.ranking import Passage
from verifact.nlp.keywords import words

MAX_MEMBERS = 4
MAX_CHARS = 900
_SAME_WORDING = 0.8


def choose_members(passages: Sequence[Passage]) -> list[Passage]:
    """The leading passages that fit and say different things. Tiers play no part in this."""
    members: list[Passage] = []
    for passage in passages:
        if len(members) == MAX_MEMBERS:
            break
        if not any(_repeats(passage, member) for member in members) and (
            not members or len(joint_premise([*members, passage])) <= MAX_CHARS
        ):
            members.append(passage)
    return members


def joint_premise(members: Sequence[Passage]) -> str:
    if len(members) == 1:
        return members[0].premise
    headings = [member.heading for member in members]
    texts = [
        member.excerpt.quote
        if member.heading in headings[:i]
        else member.headed(member.excerpt.quote)
        for i, member in enumerate(members)
    ]
    return " ".join(" ".join(texts).split())


def _repeats(one: Passage, other: Passage) -> bool:
    first, second = set(words(one.excerpt.quote)), set(words(other.excerpt.quote))
    return len(first & second) >= _SAME_WORDING * len(first | second)
