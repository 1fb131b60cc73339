"""Check a written sentence against the passages that it cites."""

import re
from collections.abc import Callable, Sequence

from claims.llm.passages import locate
from evidence.types import Reading, Stance, Statement
from verifact.nlp.differences import find_quotations, find_unbacked
from verifact.nlp.entities import missing_names

LEAST_ENTAILMENT = 0.7
MAX_CHARACTERS = 500

Infer = Callable[[Sequence[tuple[str, str]]], Sequence[Sequence[float]]]
"""The chances of entailment, contradiction and neither, for each (premise, hypothesis)."""

_SINGLE_QUOTATION = re.compile(r"(?<!\w)'((?:[^']|(?<=\w)'(?=\w))+)'")
_DOUBLE_MARK = re.compile(r'["“”„«»]')
_OTHER_MARK = re.compile(r"[\[\]`‹›「」『』＂]|://|\bwww\.")
_ONE_SOURCE = re.compile(r"\bone (?=(?:source|report|passage|article|page)\b)", re.IGNORECASE)
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")


def is_backed(sentence: str, cited: Sequence[Reading], statement: Statement, infer: Infer) -> bool:
    if not cited or len(sentence) > MAX_CHARACTERS or not sentence.isprintable():
        return False
    premises = [_premise(reading) for reading in cited]
    if not _has_real_quotations(sentence, cited):
        return False
    if not _has_real_details(sentence, premises, statement.language):
        return False
    pairs = [(premise, sentence) for premise in dict.fromkeys([*premises, " ".join(premises)])]
    *backing, on_claim = infer([*pairs, (sentence, statement.text)])
    # A debunk repeats the rumour, so its words alone could back a sentence that asserts it.
    stances = {reading.stance for reading in cited}
    sides = zip((Stance.SUPPORTS, Stance.REFUTES), on_claim, strict=False)
    if any(chance >= LEAST_ENTAILMENT and side not in stances for side, chance in sides):
        return False
    return any(chances[0] >= LEAST_ENTAILMENT for chances in backing)


def _premise(reading: Reading) -> str:
    source = reading.excerpt.source
    teller = source.credibility.publisher or source.credibility.domain or "A source"
    title = f" in {source.title}" if source.title else ""
    return f"{teller} reports{title}: {reading.excerpt.quote}"


def _has_real_quotations(sentence: str, cited: Sequence[Reading]) -> bool:
    """Word for word, with nothing left out or put in, and with no mark that hides one."""
    quotations = [sentence[start:end] for start, end in find_quotations(sentence)]
    quotations += _SINGLE_QUOTATION.findall(sentence)
    rest = sentence
    for quotation in quotations:
        if not any(locate(quotation, reading.excerpt.quote) for reading in cited):
            return False
        rest = re.sub(f".{re.escape(quotation)}.", " ", rest)
    return not _DOUBLE_MARK.search(rest) and not _OTHER_MARK.search(rest)


def _has_real_details(sentence: str, premises: list[str], language: str) -> bool:
    together = "\n".join(premises)
    sentence = _ONE_SOURCE.sub("a ", sentence)
    return (
        set(_FIGURE.findall(sentence)) <= set(_FIGURE.findall(together))
        and not find_unbacked(sentence, premises, language)
        and not missing_names(sentence, together, language)
    )
