"""Amounts, and whether one bears out another."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import regex

from verifact.nlp import units

# How far a figure may be off with "about" in front of it.
ABOUT_SHARE = 0.10
# Figures this close, but for rounding, neither confirm nor contradict each other.
_NEAR = 0.05


class Bound(StrEnum):
    EXACT = "exact"
    ABOUT = "about"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"
    RANGE = "range"


class Agreement(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    OPEN = "open"
    """Both can be true, yet the one does not confirm the other."""
    UNRELATED = "unrelated"


@dataclass(frozen=True)
class Quantity:
    """`value` is in the common `unit` (m, kg, s, %, USD, ...), which is "" for a count."""

    text: str
    start: int
    end: int
    value: float
    unit: str
    low: float
    high: float
    """The values from `low` to `high` could fairly be written this way."""
    bound: Bound = Bound.EXACT
    noun: str = ""
    """The stems of the words that say what is counted."""


def compare_quantities(claimed: Quantity, found: Quantity) -> Agreement:
    """Whether `found` bears out `claimed`, supposing that both speak of the same thing."""
    if claimed.unit != found.unit:
        return _compare_across_units(claimed, found)
    agreement = _compare_values(claimed, found)
    shares_noun = bool(set(claimed.noun.split()) & set(found.noun.split()))
    if claimed.unit == units.ORDINAL and not shares_noun and agreement is not Agreement.AGREES:
        return Agreement.UNRELATED
    if not claimed.unit and claimed.noun and found.noun and not shares_noun:
        is_telling = agreement is Agreement.AGREES and _near(
            claimed.value, found.value, ABOUT_SHARE
        )
        return agreement if is_telling else Agreement.UNRELATED
    return agreement


def _compare_values(claimed: Quantity, found: Quantity) -> Agreement:
    open_ended = {Bound.AT_LEAST, Bound.AT_MOST}
    if {claimed.bound, found.bound} == open_ended:
        floor, ceiling = (claimed, found) if claimed.bound is Bound.AT_LEAST else (found, claimed)
        return Agreement.DIFFERS if ceiling.value <= floor.value else Agreement.OPEN
    overlap = claimed.low <= found.high and found.low <= claimed.high
    within = claimed.low <= found.value <= claimed.high
    if found.bound is Bound.RANGE:
        within = claimed.low <= found.low and found.high <= claimed.high
        if claimed.bound is Bound.RANGE:
            within = _near(claimed.low, found.low, _NEAR) and _near(claimed.high, found.high, _NEAR)
    elif found.bound in open_ended:
        within = within and (
            claimed.bound is found.bound or _near(claimed.value, found.value, ABOUT_SHARE)
        )
        within = within and (claimed.bound is found.bound or found.low <= claimed.high)
    elif claimed.bound not in {*open_ended, Bound.RANGE}:
        within = within or found.low <= claimed.value <= found.high
    if within:
        return Agreement.AGREES
    if claimed.bound is found.bound is Bound.EXACT and claimed.value < 100:
        return Agreement.DIFFERS
    is_rough = claimed.bound is not Bound.EXACT or found.bound is not Bound.EXACT
    if overlap or (
        is_rough and claimed.bound not in open_ended and _near(claimed.value, found.value, _NEAR)
    ):
        return Agreement.OPEN
    return Agreement.DIFFERS


def _compare_across_units(claimed: Quantity, found: Quantity) -> Agreement:
    both = {claimed.unit, found.unit}
    same_figure = _near(claimed.value, found.value, 1e-9)
    if both == {units.PER_CENT, units.POINTS}:
        return Agreement.DIFFERS if same_figure else Agreement.OPEN
    if both <= units.CURRENCIES:
        return Agreement.DIFFERS if same_figure else Agreement.UNRELATED
    if both == {units.CELSIUS, units.FAHRENHEIT}:
        # It may be a temperature or a change in one, and they convert differently.
        size, zero = (1.8, 32.0) if found.unit == units.CELSIUS else (1 / 1.8, -32 / 1.8)
        readings = {_compare_values(claimed, _converted(found, size, z)) for z in (0.0, zero)}
        return next(
            a for a in (Agreement.AGREES, Agreement.OPEN, Agreement.DIFFERS) if a in readings
        )
    if units.DEGREES in both and both & {units.CELSIUS, units.FAHRENHEIT}:
        return _compare_values(claimed, found)
    # "Aged 45" and "45 years old" are the same figure.
    if both == {"", "s"} and _digits(claimed) and _digits(claimed) == _digits(found):
        return Agreement.OPEN
    return Agreement.UNRELATED


def _digits(quantity: Quantity) -> list[str]:
    return list(regex.findall(r"\d+", quantity.text))


def _converted(q: Quantity, size: float, zero: float) -> Quantity:
    return replace(
        q, value=q.value * size + zero, low=q.low * size + zero, high=q.high * size + zero
    )


def _near(first: float, second: float, share: float) -> bool:
    return math.isclose(first, second, rel_tol=share)
