"""Two or three plain sentences on a verdict. [n] cites the nth reading."""

import textwrap

from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from claims.multilingual.stored import translated
from claims.types import Judgement, Label
from evidence.types import Reading, Stance, Statement

MAX_CITED = 3
MAX_QUOTE_CHARACTERS = 280

Cited = list[tuple[int, Reading]]


def summarise(statement: Statement, judgement: Judgement) -> str:
    """In the claim's language, where there is a translation."""
    backing, opposing = _voices(judgement, Stance.SUPPORTS), _voices(judgement, Stance.REFUTES)
    with translation.override(statement.language):
        if judgement.label is Label.SUPPORTED:
            sentences = [_supported(backing), _quote(backing), _dissent(opposing)]
        elif judgement.label is Label.REFUTED:
            sentences = [_refuted(opposing), _quote(opposing), _dissent(backing)]
        elif judgement.label is Label.CONFLICTING:
            opening = _("The evidence is mixed, or bears out only part of this claim.")
            sentences = [opening, _quote(backing), _quote(opposing)]
        else:
            sentences = _unverified(judgement)
    return " ".join(filter(None, sentences))


def summarise_uncheckable(statement: Statement, reason: str) -> str:
    with translation.override(statement.language):
        return " ".join([_("This was not checked."), _(reason)])


def _voices(judgement: Judgement, stance: Stance) -> Cited:
    """The most telling reading of each independent voice on one side, with its number."""
    first: dict[str, tuple[int, Reading]] = {}
    for number, reading in enumerate(judgement.readings, start=1):
        if (
            reading.stance is stance
            and reading.voice
            and reading.excerpt.source.credibility.can_decide
        ):
            first.setdefault(reading.voice, (number, reading))
    return list(first.values())


def _counted(cited: Cited) -> dict[str, object]:
    return {"count": len(cited), "marks": "".join(f"[{n}]" for n, _reading in cited[:MAX_CITED])}


def _supported(cited: Cited) -> str:
    return ngettext(
        "This claim is likely true: one source supports it %(marks)s.",
        "This claim is likely true: %(count)d independent sources support it %(marks)s.",
        len(cited),
    ) % _counted(cited)


def _refuted(cited: Cited) -> str:
    return ngettext(
        "This claim is likely false: one source contradicts it %(marks)s.",
        "This claim is likely false: %(count)d independent sources contradict it %(marks)s.",
        len(cited),
    ) % _counted(cited)


def _dissent(cited: Cited) -> str:
    if not cited:
        return ""
    return ngettext(
        "One source points the other way %(marks)s.",
        "%(count)d sources point the other way %(marks)s.",
        len(cited),
    ) % _counted(cited)


def _quote(cited: Cited) -> str:
    if not cited:
        return ""
    number, reading = cited[0]
    source = reading.excerpt.source
    return _("%(source)s says: “%(quote)s” [%(number)d].") % {
        "source": translated(source.credibility.publisher) or source.title or _("The source"),
        "quote": textwrap.shorten(
            reading.excerpt.quote, MAX_QUOTE_CHARACTERS, placeholder=" …"
        ).rstrip("."),
        "number": number,
    }


def _unverified(judgement: Judgement) -> list[str]:
    if judgement.readings:
        nearest = list(enumerate(judgement.readings, start=1))
        opening = _("The nearest passages found do not settle this claim %(marks)s.") % _counted(
            nearest
        )
    else:
        opening = _("No evidence about this claim was found.")
    return [opening, _("That does not make it false.")]
