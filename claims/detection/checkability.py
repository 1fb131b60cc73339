"""Tell opinions, questions, commands and predictions from claims, by their wording alone.

Refusing a real claim is worse than checking an opinion, so any sign of a fact wins.
"""

import re
from datetime import date

from claims.detection.types import Uncheckable
from claims.detection.wordlists import WordLists, word_lists
from verifact.nlp.sentences import split_sentences
from verifact.nlp.text import one_line

_ENDS_AS_QUESTION = re.compile(r"[?？][!?\s]{0,5}$")
_DIGIT = re.compile(r"\d")
_QUOTATION_MARK = re.compile('["“”«»]')
_YEAR = re.compile(r"(?<![\d,.$€£])2[01]\d\d(?![\d%])")
# Past this length a sentence nearly always asserts something besides its opinion or command.
_MOST_WORDS = 20


def why_not_checkable(text: str, language: str = "en") -> str | None:
    """Why a typed claim cannot be checked, or None if any sentence of it might be."""
    text = one_line(text)
    kinds = [sure_kind(text[start:end], language) for start, end in split_sentences(text, language)]
    return kinds[0].reason if kinds and kinds[0] and all(kinds) else None


def sure_kind(sentence: str, language: str) -> Uncheckable | None:
    """What kind of non-claim a sentence plainly is, if any."""
    cues = word_lists(language)
    if _is_question(sentence, cues):
        return Uncheckable.QUESTION
    if cues.attribution.search(sentence) or _QUOTATION_MARK.search(sentence):
        return None
    if _is_prediction(sentence, cues):
        return Uncheckable.PREDICTION
    if _DIGIT.search(sentence) or len(sentence.split()) > _MOST_WORDS:
        return None
    if cues.command.search(sentence) and not cues.verb.search(sentence):
        return Uncheckable.COMMAND
    return Uncheckable.OPINION if _is_opinion(sentence, cues) else None


def likely_kind(sentence: str, language: str) -> Uncheckable:
    """The best name for a sentence that the trained detector found not worth checking."""
    cues = word_lists(language)
    if _ENDS_AS_QUESTION.search(sentence):
        return Uncheckable.QUESTION
    if cues.self_talk.search(sentence):
        return Uncheckable.NO_CLAIM
    if cues.command.search(sentence):
        return Uncheckable.COMMAND
    if cues.future.search(sentence):
        return Uncheckable.PREDICTION
    if any(cue.search(sentence) for cue in (cues.stance, cues.taste, cues.evaluation)):
        return Uncheckable.OPINION
    return Uncheckable.NO_CLAIM


def _is_question(sentence: str, cues: WordLists) -> bool:
    if _ENDS_AS_QUESTION.search(sentence):
        # "Prices doubled, didn't they?" asserts that they did.
        return bool(cues.question.search(sentence)) and not cues.question_tag.search(sentence)
    return sentence[-1:].isalnum() and bool(cues.question_without_mark.search(sentence))


def _is_prediction(sentence: str, cues: WordLists) -> bool:
    """A bare "will" is not enough: "Bleach will cure flu" is a claim about today."""
    future = cues.future.search(sentence)
    if not future or cues.scheduled.search(sentence) or cues.past.search(sentence):
        return False
    if cues.promise.search(sentence):
        return True
    lead = sentence[: future.start()]
    if cues.verb.search(lead):
        return False
    # What was foretold for a year now past can be checked, whenever it was said.
    ahead = any(int(year) >= date.today().year for year in _YEAR.findall(sentence))
    return ahead or bool(cues.speculation.search(sentence))


def _is_opinion(sentence: str, cues: WordLists) -> bool:
    if cues.past.search(sentence) or cues.scientific.search(sentence):
        return False
    if cues.statistical.search(sentence):
        return False
    if cues.taste.search(sentence):
        return True
    # "I think the Earth is flat" still holds a claim.
    stance = cues.stance.search(sentence)
    return bool(stance and cues.evaluation.search(sentence, stance.end()))
