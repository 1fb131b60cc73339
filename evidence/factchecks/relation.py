"""Whether two claims must be true or false together. When in doubt, they are only related."""

import re
from datetime import date, timedelta

from evidence.factchecks.types import Change, Review
from evidence.types import Statement
from verifact.nlp.dates import find_dates
from verifact.nlp.differences import find_differences
from verifact.nlp.entities import same_name
from verifact.nlp.language import detect_language
from verifact.nlp.models import Models
from verifact.nlp.quantities import find_quantities
from verifact.nlp.sentences import Span
from verifact.nlp.text import one_line

LEAST_ENTAILMENT = 0.8
LONGEST_PRESENT = timedelta(days=365)
# The model reads only so much, and must not call two texts the same for how they begin.
MAX_READ_CHARACTERS = 600

_PRESENT = re.compile(
    r"\b(?:now|currently|current|still|today|nowadays|at present|so far|ever|latest"
    r"|nu|i ?dag|fortfarande|för närvarande|hittills|någonsin|senaste"
    r"|hiện nay|hiện tại|hiện đang|hôm nay|bây giờ|vẫn|đến nay|mới nhất)\b",
    re.I,
)
_FIRST_PERSON = re.compile(
    r"\b(?:(?P<one>I|[Mm]y|me|[Jj]ag|mig|[Tt]ôi)"
    r"|[Ww]e|[Oo]ur|us|[Cc]húng t(?:ôi|a)|^Vi(?= [a-zåäö]+r\b))\b"
)
_QUOTED = re.compile(r"\w.{0,200}?[\"“]")


def changes_between(
    statement: Statement, review: Review, *, models: Models, today: date
) -> tuple[Change, ...]:
    """Empty only if they are the same claim. The model runs when nothing plainer differs."""
    changes = [
        *_changed_details(statement, review, today),
        *_changed_speaker(statement, review),
        *_changed_time(statement, review, today),
    ]
    if not changes and not _entail_each_other(statement, review, models):
        changes.append(Change("meaning"))
    return tuple(changes)


def _changed_details(statement: Statement, review: Review, today: date) -> list[Change]:
    this, earlier, language = statement.text, review.claim, statement.language
    differences = find_differences(
        this,
        earlier,
        language,
        first_date=statement.claim_date or today,
        second_date=review.claim_date or review.published,
    )
    changes = [
        Change(d.kind.value, _at(this, d.first), _at(earlier, d.second)) for d in differences
    ]
    if any(change.kind == "number" for change in changes):
        return changes
    # Evidence may round a figure. A rating may not: 120 can be false where 122 is true.
    ours = {q.value: q.text for q in find_quantities(this, language)}
    theirs = {q.value: q.text for q in find_quantities(earlier, review.language or language)}
    if ours.keys() != theirs.keys():
        only_ours = ", ".join(text for value, text in ours.items() if value not in theirs)
        only_theirs = ", ".join(text for value, text in theirs.items() if value not in ours)
        changes.append(Change("number", only_ours, only_theirs))
    return changes


def _changed_speaker(statement: Statement, review: Review) -> list[Change]:
    """In another mouth, "I never raised taxes" is another claim."""
    found = _FIRST_PERSON.search(review.claim)
    if not found or _QUOTED.match(review.claim[: found.start()]):
        return []
    this, earlier = statement.speaker, review.claimant
    if found["one"]:
        differs = bool(this or earlier) and not (this and earlier and same_name(this, earlier))
    else:
        differs = bool(this and earlier) and not same_name(this, earlier)
    return [Change("name", this, earlier)] if differs else []


def _changed_time(statement: Statement, review: Review, today: date) -> list[Change]:
    """A claim about the present, or an undated figure, holds only for when it was made."""
    then, now = review.claim_date or review.published, statement.claim_date or today
    if then is None or abs(now - then) <= LONGEST_PRESENT:
        return []
    text, language = statement.text, statement.language
    if any(not period.is_relative for period in find_dates(text, language)):
        return []
    is_dated_figure = statement.claim_date and find_quantities(text, language)
    if is_dated_figure or _PRESENT.search(text) or _PRESENT.search(review.claim):
        return [Change("time", now.isoformat(), then.isoformat())]
    return []


def _entail_each_other(statement: Statement, review: Review, models: Models) -> bool:
    this, earlier = statement.text, review.claim
    if _wording(this) == _wording(earlier):
        return True
    if max(len(this), len(earlier)) > MAX_READ_CHARACTERS:
        return False
    is_english = statement.language == (review.language or detect_language(earlier)) == "en"
    model = models.nli if is_english else models.multilingual_nli
    return all(
        model.predict([pair])[0][0] >= LEAST_ENTAILMENT
        for pair in ((this, earlier), (earlier, this))
    )


def _wording(text: str) -> str:
    return one_line(text).casefold().strip("\"'“”‘’.! ")


def _at(text: str, span: Span | None) -> str:
    return text[span.start : span.end] if span else ""
