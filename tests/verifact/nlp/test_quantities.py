import pytest
from hypothesis import given
from hypothesis import strategies as st

from verifact.nlp.quantities import Agreement, compare_quantities, find_quantities


def only(text, language="en"):
    (quantity,) = find_quantities(text, language)
    return quantity


@pytest.mark.parametrize(
    ("language", "text", "value", "unit"),
    [
        ("en", "It cost $3.5m in 2019.", 3.5e6, "USD"),
        ("en", "two hundred and five thousand cars", 205_000, ""),
        ("en", "twenty-five million people", 25e6, ""),
        ("en", "half a million", 5e5, ""),
        ("en", "Rs 2 lakh crore", 2e12, "INR"),
        ("en", "one in five adults", 20, "%"),
        ("en", "three-quarters of adults", 75, "%"),
        ("en", "It fell to -5 °C.", -5, "°C"),
        ("en", "a 5km run on March 5, 2020", 5000, "m"),
        ("en", "2000 people came", 2000, ""),
        ("en", "the 44th president", 44, "ordinal"),
        ("sv", "1 234 567,5 kronor", 1_234_567.5, "SEK"),
        ("sv", "3,5 miljarder", 3.5e9, ""),
        ("sv", "en biljon", 1e12, ""),
        ("sv", "tjugofem personer", 25, ""),
        ("sv", "5 mil", 50_000, "m"),
        ("vi", "1.234.567 đồng", 1_234_567, "VND"),
        ("vi", "2,5 nghìn tỷ đồng năm 2020", 2.5e12, "VND"),
        ("vi", "hai mươi lăm người", 25, ""),
        ("vi", "5 triệu chứng", 5, ""),
        ("de", "3,5 Millionen", 3.5e6, ""),
    ],
)
def test_reads_the_value_and_unit(language, text, value, unit):
    quantity = only(text, language)
    assert (quantity.value, quantity.unit) == (pytest.approx(value), unit)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "No one blamed COVID-19 on 5G at 10:30 [2], said one of them in the 1990s."),
        ("en", "Version 1.2.3 of Three Rivers' site is at https://example.org/42."),
        ("sv", "En bil och ett hus såldes den 5 mars 2020."),
        ("vi", "Một người đến vào năm nay, ngày 2/9/1945."),
    ],
)
def test_not_everything_with_a_figure_is_an_amount(language, text):
    assert find_quantities(text, language) == []


@pytest.mark.parametrize(
    ("claimed", "found", "expected"),
    [
        ("about 5 million", "4,980,000", "agrees"),
        ("5 million people", "4,980,000 residents", "agrees"),
        ("5 million", "5 billion", "differs"),
        ("1 million", "1.4 million", "differs"),
        ("3 goals", "4 goals", "differs"),
        ("5%", "5.2 per cent", "agrees"),
        ("5.1%", "5.2%", "differs"),
        ("5 per cent", "5 percentage points", "differs"),
        ("50 per cent", "1 percentage point", "open"),
        ("100 miles", "161 km", "agrees"),
        ("100 miles", "100 km", "differs"),
        ("100 °C", "212 °F", "agrees"),
        ("1.5 °C", "2.7 °F", "agrees"),
        ("100 °C", "100 °F", "differs"),
        ("more than 100", "150", "agrees"),
        ("more than 100", "90", "differs"),
        ("150", "more than 100", "open"),
        ("more than 200", "over 100", "open"),
        ("more than 100", "fewer than 100", "differs"),
        ("no more than 30", "25", "agrees"),
        ("between 5 and 10 million", "7,000,000", "agrees"),
        ("3-8 days", "3-7 days", "open"),
        ("half of voters", "51% of voters", "agrees"),
        ("$5 million", "€5 million", "differs"),
        ("$5 million", "€4 million", "unrelated"),
        ("5 million people", "3 cities", "unrelated"),
        ("5 kg", "5 km", "unrelated"),
    ],
)
def test_compares_as_values(claimed, found, expected):
    assert compare_quantities(only(claimed), only(found)) == expected


def test_a_change_is_two_figures_that_share_a_unit():
    found = find_quantities("It rose from 3 to 4 million euros.")
    assert [(q.value, q.unit) for q in found] == [(3e6, "EUR"), (4e6, "EUR")]


MARKS = {"en": ",.", "vi": ".,", "sv": " ,"}


@given(st.sampled_from(sorted(MARKS)), st.integers(0, 10**13), st.integers(0, 2))
def test_any_number_is_read_back_as_its_language_writes_it(language, digits, decimals):
    value = digits / 10**decimals
    written = f"{value:,.{decimals}f}".translate(str.maketrans(",.", MARKS[language]))
    quantity = only(f"X: {written} kg.", language)
    assert (quantity.text, quantity.value) == (f"{written} kg", pytest.approx(value))
    assert compare_quantities(quantity, quantity) is Agreement.AGREES


@given(st.integers(10**6, 10**9 - 1))
def test_rounding_agrees_and_a_wrong_scale_does_not(value):
    exact, rounded = only(f"{value:,}"), f"about {value / 1e6:.1f}"
    assert compare_quantities(only(f"{rounded} million"), exact) is Agreement.AGREES
    assert compare_quantities(only(f"{rounded} billion"), exact) is Agreement.DIFFERS


@given(st.integers(10, 5000))
def test_miles_agree_with_their_kilometres_only(miles):
    claimed = only(f"{miles} miles")
    assert compare_quantities(claimed, only(f"{miles * 1.609344:.1f} km")) is Agreement.AGREES
    assert compare_quantities(claimed, only(f"{miles} km")) is Agreement.DIFFERS


PIECES = """0 5 000 1,5 1.000 2020 ٣ ² $ % - to and in one half a million hundred km m about between
    over năm mươi tỷ en mil 9999999999999999999999999999999999999999"""


@given(st.lists(st.sampled_from(PIECES.split()), max_size=12), st.sampled_from([*MARKS, "fi"]))
def test_any_text_gives_exact_spans_within_bounds(pieces, language):
    for text in (" ".join(pieces), "".join(pieces)):
        for quantity in find_quantities(text, language):
            assert text[quantity.start : quantity.end] == quantity.text != ""
            assert quantity.low <= quantity.value <= quantity.high
