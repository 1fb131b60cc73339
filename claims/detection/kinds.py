"""Give a claim its type."""

from datetime import date

from claims.detection.types import ClaimType
from claims.detection.wordlists import word_lists
from verifact.nlp.dates import find_dates
from verifact.nlp.differences import find_quotations
from verifact.nlp.quantities import find_quantities

_YEARS_UNTIL_HISTORY = 20


def type_of(text: str, language: str, today: date) -> ClaimType:
    """The first type that fits. Reported words come first, whatever they are about."""
    cues = word_lists(language)
    is_reported = bool(cues.speech.search(text))
    if is_reported and find_quotations(text):
        return ClaimType.QUOTATION
    periods = find_dates(text, language, today)
    is_old = any(p.last and today.year - p.last.year > _YEARS_UNTIL_HISTORY for p in periods)
    signs = {
        ClaimType.STATISTICAL: cues.statistical.search(text) or _has_a_figure(text, language),
        ClaimType.SCIENTIFIC: cues.scientific.search(text),
        ClaimType.HISTORICAL: is_old or cues.historical.search(text),
        ClaimType.DEFINITIVE: cues.definitive.search(text),
        ClaimType.TEMPORAL: periods or cues.temporal.search(text),
        ClaimType.QUOTATION: is_reported,
    }
    return next((kind for kind, sign in signs.items() if sign), ClaimType.FACT)


def _has_a_figure(text: str, language: str) -> bool:
    """The "one" of "one of them" is no statistic."""
    return any(q.unit or q.value > 1 for q in find_quantities(text, language))
