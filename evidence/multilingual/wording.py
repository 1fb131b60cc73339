"""How the words of a claim and of a passage in the same language line up."""

import math
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from verifact.nlp.keywords import stem, stop_words, words

_SHORT_EDIT = 3


def terms(text: str, language: str) -> frozenset[str]:
    """Content words and pairs of words: a Vietnamese word is most often two written syllables."""
    found = words(text)
    content = (stem(word, language) for word in found if word not in stop_words(language))
    return frozenset([*content, *map(" ".join, pairwise(found))])


def alignment(claim: str, passage: str, language: str) -> dict[str, float]:
    """Tells a claim that changes a detail from one that adds something, and from a rewording."""
    said, found = words(claim), words(passage)
    known = {*found, *stop_words(language)}
    new = [word for word in said if word not in known]
    runs = [len(list(run)) for is_known, run in groupby(said, known.__contains__) if not is_known]
    pairs = set(pairwise(said))
    edits = SequenceMatcher(None, found, said, autojunk=False).get_opcodes()
    swaps = [
        (set(found[a:b]), set(said[c:d]))
        for kind, a, b, c, d in edits
        if kind == "replace" and max(b - a, d - c) <= _SHORT_EDIT and not known >= set(said[c:d])
    ]
    tail = edits[-1][4] - edits[-1][3] if edits and edits[-1][0] != "equal" else 0
    return {
        "pairs_found": len(pairs & set(pairwise(found))) / max(len(pairs), 1),
        "no_new_words": float(not new),
        "new_words": _scaled(len(new)),
        "longest_addition": _scaled(max(runs, default=0)),
        "added_at_end": _scaled(sum(word not in known for word in said[len(said) - tail :])),
        "new_number": float(_has_digits(set(new))),
        "word_swapped": float(bool(swaps)),
        "number_swapped": float(any(_has_digits(old) and _has_digits(put) for old, put in swaps)),
    }


def _scaled(count: int) -> float:
    return min(math.log1p(count) / 3, 1.0)


def _has_digits(found: set[str]) -> bool:
    return any(character.isdigit() for word in found for character in word)
