"""Let a sentence's neighbours count towards its score.

"The post can be renewed" is idle talk in a debate and a fact in an encyclopedic answer. The
trained heads read one sentence at a time, and cannot tell which.
"""

from collections.abc import Sequence

from claims.detection.checkability import likely_kind
from claims.detection.types import Uncheckable
from claims.detection.wordlists import word_lists

_NEIGHBOURS = 2
_SURE_CLAIM = 0.8
_MOST_GAIN_IN_ODDS = 4.0
_FEWEST_WORDS = 8


def in_context(texts: Sequence[str], scores: Sequence[float], language: str) -> list[float]:
    """Raise the odds of a plain statement by the share of its neighbours that are sure claims."""
    raised = []
    for index, (text, score) in enumerate(zip(texts, scores, strict=True)):
        before = scores[max(index - _NEIGHBOURS, 0) : index]
        near = [*before, *scores[index + 1 : index + 1 + _NEIGHBOURS]]
        gain = 1.0
        if near and _is_plain_statement(text, language):
            gain = _MOST_GAIN_IN_ODDS ** (sum(s >= _SURE_CLAIM for s in near) / len(near))
        raised.append(score * gain / (score * gain + 1 - score))
    return raised


def _is_plain_statement(text: str, language: str) -> bool:
    if len(text.split()) < _FEWEST_WORDS or text.endswith((":", "!")):
        return False
    is_personal = word_lists(language).personal.search(text)
    return not is_personal and likely_kind(text, language) is Uncheckable.NO_CLAIM
