"""Whether the excerpt speaks of the time that the claim does."""

from collections.abc import Iterator
from datetime import date

from evidence.cues.scene import Scene
from evidence.cues.types import NO_SIDE, NO_SUPPORT, Cue
from verifact.nlp.dates import Period, find_dates
from verifact.nlp.phrases import Phrases
from verifact.nlp.quantities import Agreement, compare_quantities
from verifact.nlp.units import ORDINAL

FEATURES = (
    "time_agrees",
    "time_differs",
    "time_absent",
    "time_conflict",
    "published_later",
    "describes_later",
    "outdated",
)

_PRESENT = Phrases(
    en=r"is | are | (?:has|have)(?!_\w+e[dn]\b) | now | currently",
    sv="är | har | nu | ligger",
    vi="hiện(?:_nay|_tại)? | đang | là | có",
)
_FUTURE = Phrases(en="will | would | going_to | plans?", sv="ska | kommer", vi="sẽ | dự_kiến")
# "Since 2010" and "before 1990" reach beyond the year that they name.
_OPEN_ENDED = Phrases(
    en=r"(?:since|before|after|until|till|by|from|prior_to|than|around|about)(?=_(?:\w+_){0,3}\d)",
    sv=r"(?:sedan|före|efter|innan|från|till|senast)(?=_(?:\w+_){0,3}\d)",
    vi=r"(?:từ|trước|sau|đến|tới)(?=_(?:\w+_){0,3}\d)",
)
# A report that follows a claim closely is usually about the same events.
_DAYS_LATER = 31
_DAYS_OUTDATED = 2 * 365
# Few figures change by this factor in some years, so an old one can still show a claim false.
_MOST_CHANGE = 3


def read(scene: Scene) -> Iterator[Cue]:
    if scene.claim.periods:
        yield from _named_time(scene)
    if claimed_on := scene.statement.claim_date:
        yield from _claim_date(scene, claimed_on)


def _named_time(scene: Scene) -> Iterator[Cue]:
    claimed, found = scene.claim.periods, scene.quote.periods
    if not found:
        yield Cue("time_absent")
        return
    unmet = [period for period in claimed if not any(map(period.overlaps, found))]
    yield Cue("time_agrees", 1 - len(unmet) / len(claimed))
    yield Cue("time_differs", len(unmet) / len(claimed))
    if len(unmet) < len(claimed) or not scene.focus.periods or not scene.restates:
        return
    if any(_OPEN_ENDED.search(w.text, w.language) for w in (scene.claim, scene.focus)):
        return
    if f"({unmet[0].text})" in scene.claim.text:
        return  # The year of a cited work.
    in_title = find_dates(scene.title.text, scene.language)
    if not any(period.first and period.overlaps(unmet[0]) for period in in_title):
        theirs, ours = _said(scene.focus.periods[0]), _said(unmet[0])
        note = f"The source speaks of {theirs}, and the claim of {ours}."
        yield Cue("time_conflict", note=note, barred=NO_SUPPORT)


def _claim_date(scene: Scene, claimed_on: date) -> Iterator[Cue]:
    published, claim = scene.source.published, scene.claim
    if published and published > claimed_on:
        note = f"Published on {published}, after the claim was made on {claimed_on}."
        yield Cue("published_later", note=note)
    if claim.periods or _FUTURE.search(claim.text, claim.language):
        return
    if _is_about_later_events(scene, claimed_on):
        said = _said(scene.focus.periods[0])
        note = f"This is about {said}, and the claim is judged as of {claimed_on}."
        yield Cue("describes_later", note=note, barred=NO_SIDE)
    elif _PRESENT.search(claim.text, claim.language):
        yield from _outdated(scene, claimed_on)


def _is_about_later_events(scene: Scene, claimed_on: date) -> bool:
    """An announcement of "the 2021 season" is about the day on which it was made."""
    focus, published = scene.focus, scene.source.published
    if not focus.periods or (published and published <= claimed_on):
        return False
    return not _FUTURE.search(focus.text, focus.language) and all(
        period.first
        and (period.first - claimed_on).days > _DAYS_LATER
        and not focus.text.endswith("the ", 0, period.start)
        for period in focus.periods
    )


def _outdated(scene: Scene, claimed_on: date) -> Iterator[Cue]:
    """An old figure for something that the claim gives a present one for."""
    focus = scene.focus
    ratios = [
        abs(found.value / claimed.value)
        for claimed in scene.claim.quantities
        for found in focus.quantities
        if claimed.value
        and claimed.unit != ORDINAL
        and compare_quantities(claimed, found) is not Agreement.UNRELATED
    ]
    latest = max((p.last for p in focus.periods if p.last), default=scene.source.published)
    if not ratios or not latest or (claimed_on - latest).days <= _DAYS_OUTDATED:
        return
    note = f"The figure dates from {latest.year}, and the claim is judged as of {claimed_on}."
    # A height stays true, so only a figure that the source itself ties to a year lapses.
    is_present = scene.language != "vi" and _PRESENT.search(focus.text, scene.language)
    if not focus.periods or is_present or _OPEN_ENDED.search(focus.text, scene.language):
        yield Cue("outdated", 0.5, note)
    else:
        may_have_moved = any(1 / _MOST_CHANGE < ratio < _MOST_CHANGE for ratio in ratios)
        yield Cue("outdated", note=note, barred=NO_SIDE if may_have_moved else NO_SUPPORT)


def _said(period: Period) -> str:
    if period.is_relative and period.first:
        return f"{period.text} ({period.first.year})"
    return period.text
