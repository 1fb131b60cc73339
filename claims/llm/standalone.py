"""Let the LLM say who "he" or "the company" is, using only the text's own names and dates."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from pydantic import BaseModel

from claims.detection.types import DetectedClaim
from claims.llm.assistant import Assistant
from verifact.nlp.dates import find_dates
from verifact.nlp.entities import find_names
from verifact.nlp.keywords import words
from verifact.nlp.text import one_line

MAX_CLAIMS = 10
CONTEXT_CHARACTERS = 300
MAX_REPLACED_WORDS = 3

_VAGUE = frozenset(
    words(
        "he she it they him her them his its their the this that these those there then "
        "company firm group agency bank party government country city region president minister "
        "han hon den det de hans hennes dess deras denna detta dessa där då "
        "bolaget företaget myndigheten partiet landet staden kommunen "
        "ông bà anh chị họ nó này đó ấy công ty"
    )
)
_JOINERS = frozenset(words("the of in on s i på av của tại ở"))

_INSTRUCTIONS = """Each claim comes from an article, and `before` is the text that precedes it.
Make each claim stand alone: replace a pronoun or a vague phrase, such as "the company", with
the name or date that it stands for. Change nothing else. Leave out claims that need no change.
Answer as {"claims": [{"number": 1, "text": "..."}]}."""


class _Rewording(BaseModel):
    number: int
    text: str


class _Rewordings(BaseModel):
    claims: list[_Rewording]


def make_stand_alone(
    assistant: Assistant, claims: Sequence[DetectedClaim], *, title: str, language: str
) -> tuple[DetectedClaim, ...]:
    """The same claims, in order. Raises UnavailableError."""
    vague = [i for i, claim in enumerate(claims) if _VAGUE & set(words(claim.text))]
    asked = {i + 1: claims[i].before[-CONTEXT_CHARACTERS:] for i in vague[:MAX_CLAIMS]}
    result = list(claims)
    if not asked or not (title or any(asked.values())):
        return tuple(result)
    rows = [{"number": n, "before": text, "claim": claims[n - 1].text} for n, text in asked.items()]
    answer = assistant.ask(_INSTRUCTIONS, {"title": title, "claims": rows}, _Rewordings)
    for rewording in answer.claims:
        if rewording.number in asked:
            claim, text = claims[rewording.number - 1], one_line(rewording.text)
            if is_faithful(claim.text, text, f"{title}.\n{asked[rewording.number]}", language):
                result[rewording.number - 1] = replace(claim, text=text)
    return tuple(result)


def is_faithful(original: str, reworded: str, context: str, language: str) -> bool:
    """Whether the only change is that pointing phrases gave way to the context's names or dates."""
    old, new = words(original), words(reworded)
    offered = [words(name.text) for name in find_names(context, language)]
    offered += [words(period.text) for period in find_dates(context, language)]
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    edits = [(old[a:b], new[c:d]) for kind, a, b, c, d in changes if kind != "equal"]
    return (
        bool(edits)
        and _marks(original) == _marks(reworded)
        and all(0 < len(gone) <= MAX_REPLACED_WORDS and set(gone) <= _VAGUE for gone, _ in edits)
        and all(_is_mention(come, offered) for _, come in edits)
    )


def _is_mention(phrase: list[str], offered: list[list[str]]) -> bool:
    named = {word for word in phrase if word not in _JOINERS}
    return bool(named) and any(named <= set(mention) for mention in offered)


def _marks(text: str) -> list[str]:
    """The signs that carry meaning, which a comparison of words would miss."""
    return [sign for sign in text if sign in '%$€£¥+−<>?"“”«»']
