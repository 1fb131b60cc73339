"""What holds for any date in a cell, and any JSON."""

import json
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifact.errors import InvalidInputError
from verifact.files.dates import parse_date
from verifact.files.json_stream import MAX_DEPTH, Nesting

DAYS = st.dates(date(1955, 1, 1), date(2060, 12, 31))


@given(DAYS)
def test_a_day_is_read_back_in_every_plain_spelling(day):
    spellings = (
        "%F",
        "%Y/%m/%d",
        "%d.%m.%Y",
        "%d %b %Y",
        "%B %d, %Y",
        "%FT23:30:00-08:00",
        "%Y%m%d",
    )
    serial = (day - date(1899, 12, 30)).days
    assert {parse_date(each) for each in (serial, *map(day.strftime, spellings))} == {day}


@given(DAYS, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]))
def test_slashes_give_the_right_day_or_a_refusal(day, spelling):
    if day.day > 12 or day.day == day.month:
        assert parse_date(day.strftime(spelling)) == day
    else:
        with pytest.raises(InvalidInputError, match="could be"):
            parse_date(day.strftime(spelling))


@given(st.text(max_size=20) | st.text("0123456789٣²-/.: TZ+e", max_size=25))
def test_any_cell_gives_a_plausible_day_or_a_clear_error(text):
    with suppress(InvalidInputError):
        assert (parse_date(text) or date.max).year >= 1000


@given(st.text('[]{}"\\a\n', max_size=12), st.integers(1, 5), st.booleans())
def test_nesting_ignores_strings_however_the_text_is_cut(string, step, is_too_deep):
    depth = MAX_DEPTH - 1 + is_too_deep
    text = f"[{json.dumps(string)},{'[' * depth}{json.dumps(string)}{']' * depth}]"
    nesting, is_refused = Nesting(), False
    try:
        for start in range(0, len(text), step):
            nesting.check(text[start : start + step])
    except ValueError:
        is_refused = True
    assert is_refused == is_too_deep
