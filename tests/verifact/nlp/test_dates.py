from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifact.nlp.dates import find_dates

TODAY = date(2024, 1, 10)
SWEDISH = "januari februari mars april maj juni juli augusti september oktober november december"


def days(text, language="en", today=TODAY):
    return [f"{p.first} {p.last}" for p in find_dates(text, language, today)]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "in the 2000 elections", "2000-01-01 2000-12-31"),
        ("en", "in Feb. 2020", "2020-02-01 2020-02-29"),
        ("en", "from 2010 to 2015", "2010-01-01 2015-12-31"),
        ("en", "the 2019-20 season", "2019-01-01 2020-12-31"),
        ("en", "the 1990s", "1990-01-01 1999-12-31"),
        ("en", "Q2 2021", "2021-04-01 2021-06-30"),
        ("en", "on 3/4/2020", "2020-01-01 2020-12-31"),
        ("en", "on 13/4/2020", "2020-04-13 2020-04-13"),
        ("en", "last year", "2023-01-01 2023-12-31"),
        ("en", "last month", "2023-12-01 2023-12-31"),
        ("en", "on 24 December", "2023-12-24 2023-12-24"),
        ("sv", "i fjol", "2023-01-01 2023-12-31"),
        ("sv", "på 1800-talet", "1800-01-01 1899-12-31"),
        ("sv", "mellan 2010 och 2015", "2010-01-01 2015-12-31"),
        ("vi", "năm ngoái", "2023-01-01 2023-12-31"),
        ("vi", "tháng 3/2021", "2021-03-01 2021-03-31"),
        ("vi", "chiều 5/1", "2024-01-05 2024-01-05"),
        ("fi", "vuonna 1917", "1917-01-01 1917-12-31"),
    ],
)
def test_reads_a_period(language, text, expected):
    assert days(text, language) == [expected]


@pytest.mark.parametrize(
    "text", ["2000 people", "$1999", "1500 km", "3.1415", "these 5 may go", "the last year of war"]
)
def test_other_figures_are_no_dates(text):
    assert days(text) == []


def test_last_year_is_unknown_without_a_date():
    (period,) = find_dates("It fell last year.")
    assert (period.text, period.first, period.is_relative) == ("last year", None, True)
    assert period.overlaps(find_dates("in 1950")[0])


def test_days_without_a_year_still_differ():
    fifth, sixth, dated = find_dates("March 5, then March 6, then 5 March 1999")
    assert fifth.overlaps(dated)
    assert not fifth.overlaps(sixth)


@given(st.dates(date(1100, 1, 1), date(2199, 12, 31)))
def test_any_day_is_read_back_in_every_spelling(day):
    d, m, y = day.day, day.month, day.year
    for language, written in [
        ("en", f"{day:%B} {d}, {y}"),
        ("en", f"{d} {day:%b} {y}"),
        ("en", day.isoformat()),
        ("sv", f"{d} {SWEDISH.split()[m - 1]} {y}"),
        ("vi", f"ngày {d} tháng {m} năm {y}"),
        ("vi", f"{d}/{m}/{y}"),
    ]:
        (period,) = find_dates(f"X ({written}).", language)
        assert (period.text, period.first, period.last) == (written, day, day)


@given(st.dates(date(2, 1, 1), date(9998, 12, 31)), st.sampled_from(["year", "month", "week"]))
def test_last_this_and_next_follow_each_other(today, unit):
    last, this, coming = find_dates(f"last {unit}, this {unit}, next {unit}", "en", today)
    assert this.first <= today <= this.last
    assert (this.first - last.last).days == (coming.first - this.last).days == 1
