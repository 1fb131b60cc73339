"""What holds for any number or date in running text."""

import math
from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from verifact.nlp.amounts import Agreement, compare_quantities
from verifact.nlp.dates import find_dates
from verifact.nlp.numerals import find_numerals
from verifact.nlp.quantities import find_quantities

LANGUAGES = st.sampled_from(["en", "sv", "vi", "fi"])
SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
DATE_PIECES = """0 00 1 13 29 30 31 32 0000 1900 2023 2024 9999 ٢٠٢٤ ² / - – . , to in
    since last next ago February May week month years century 1990s 21st Q5 ngày tháng năm ngoái
    maj förra året"""


def spelled(number):
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            joiner = " and " if rest < 100 else " "
            return f"{spelled(count)} {name}" + (joiner + spelled(rest) if rest else "")
    if number < 20:
        return SMALL.split()[number]
    return TENS.split()[number // 10 - 2] + (f"-{spelled(number % 10)}" if number % 10 else "")


@given(st.integers(2, 99_999_999))
def test_a_number_in_words_is_read_whole(number):
    (numeral,) = find_numerals(f"They counted {spelled(number)} birds.", "en")
    assert numeral.value == number


@given(st.integers(1, 10**9), st.integers(2, 1000), st.sampled_from(["kg", "%", "people"]))
def test_a_multiple_of_a_figure_never_agrees_with_it(value, times, unit):
    (small,), (large,) = (find_quantities(f"It is {n:,} {unit}.") for n in (value, value * times))
    assert compare_quantities(small, large) is Agreement.DIFFERS
    assert compare_quantities(large, small) is Agreement.DIFFERS


@given(st.text(st.characters(categories=["N", "P", "Sc", "Zs"]), max_size=30), LANGUAGES)
def test_any_digits_and_marks_give_finite_figures(text, language):
    for quantity in find_quantities(text, language):
        assert text[quantity.start : quantity.end] == quantity.text
        assert math.isfinite(quantity.value)


@given(
    st.lists(st.sampled_from(DATE_PIECES.split()), max_size=10),
    LANGUAGES,
    st.sampled_from([None, date.min, date(2024, 2, 29), date.max]),
)
def test_any_text_gives_periods_in_order_that_end_after_they_begin(pieces, language, today):
    for text in (" ".join(pieces), "".join(pieces)):
        reached = 0
        for period in find_dates(text, language, today):
            assert text[period.start : period.end] == period.text != ""
            assert period.start >= reached
            assert not (period.first and period.last) or period.first <= period.last
            reached = period.end
