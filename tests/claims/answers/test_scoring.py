import pytest
from hypothesis import given
from hypothesis import strategies as st

from claims.answers.scoring import ClaimScore, score_answer, score_claim

BANDS = {
    "true": (9, 10),
    "mostly_true": (7, 8),
    "partly_true": (5, 7),
    "mostly_false": (2, 3),
    "false": (0, 2),
}


def chances(supported, refuted):
    return {"supported": supported, "refuted": refuted}


def rating(grade, *, established=False, applies=True):
    label = "supported" if "true" in grade else "refuted"
    return {
        "grade": grade,
        "origin": "imported",
        "label": label,
        "established": established,
        "applies": applies,
        "score": 1,
    }


@pytest.mark.parametrize(
    ("label", "supported", "refuted", "value", "is_verified"),
    [
        ("supported", 0.9, 0.05, 9.25, True),
        ("refuted", 0.1, 0.8, 1.5, False),
        ("conflicting", 0.3, 0.1, 6.0, True),
        ("conflicting", 0.3, 0.11, 5.95, False),
        ("not_enough_evidence", 0.45, 0.0, 7.25, False),
    ],
)
def test_without_a_rating_the_probabilities_decide(label, supported, refuted, value, is_verified):
    assert score_claim(label, chances(supported, refuted)) == ClaimScore(value, is_verified)


@given(st.sampled_from(list(BANDS)), st.floats(0, 1))
def test_a_rating_sets_the_band_and_an_established_publisher_widens_it(grade, supported):
    read = chances(supported, 1 - supported)
    plain = score_claim("supported", read, [rating(grade)]).value
    established = score_claim("supported", read, [rating(grade, established=True)]).value
    low, high = BANDS[grade]
    assert low <= plain <= high
    assert abs(established - 5) == pytest.approx(min(abs(plain - 5) + 0.5, 5), abs=0.011)


def test_a_rating_of_a_merely_related_claim_is_not_used():
    score = score_claim("supported", chances(0.9, 0), [rating("false", applies=False)])
    assert score == ClaimScore(9.5, True)


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        ([(9, True), (5, False)], (6.0, "yellow")),
        ([(10, True)], (10.0, "green")),
        ([(9, True), (9, True), (4, False)], (7.0, "green")),
        ([(6, True), (0, False)], (4.0, "yellow")),
        ([(5, False)], (2.5, "red")),
        ([], (7.0, "grey")),
    ],
)
def test_an_answers_score_and_badge(claims, expected):
    assert score_answer([ClaimScore(*claim) for claim in claims]) == expected
