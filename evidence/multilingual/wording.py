"""How the words of a claim and of a passage in the same language line up."""

import math
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from verifact.nlp.keywords import stem, stop_words, words
from verifact.nlp.negation import find_negations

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
    changes = [(b - a, sum(w not in known for w in said[c:d])) for kind, a, b, c, d in edits]
    replaced = sum(min(old, put) for old, put in changes)
    inserted = sum(max(put - old, 0) for old, put in changes)
    left = edits[-1][2] - edits[-1][1] if edits and edits[-1][0] != "equal" else 0
    return {
        "pairs_found": len(pairs & set(pairwise(found))) / max(len(pairs), 1),
        "no_new_words": float(not new),
        "new_words": _scaled(len(new)),
        "longest_addition": _scaled(max(runs, default=0)),
        "added_at_end": _scaled(sum(word not in known for word in said[len(said) - tail :])),
        "new_number": float(_has_digits(set(new))),
        "replaced": _scaled(replaced),
        "inserted": _scaled(inserted),
        "passage_left": sum(word not in said for word in found) / max(len(found), 1),
        "ending_left": _scaled(left),
        "negation_added": float(
            len(find_negations(claim, language)) > len(find_negations(passage, language))
        ),
        "word_swapped": float(bool(swaps)),
        "number_swapped": float(any(_has_digits(old) and _has_digits(put) for old, put in swaps)),
    }


def _scaled(count: int) -> float:
    return min(math.log1p(count) / 3, 1.0)


def _has_digits(found: set[str]) -> bool:
    return any(character.isdigit() for word in found for character in word)
