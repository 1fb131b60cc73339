import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claims.evaluation.metrics import Outcome, calibration_error, macro_f1, mcnemar, score
from claims.evaluation.swaps import nearest_donors, random_donors
from claims.types import Label
from verifact.errors import InvalidInputError

TRUE, FALSE, MIXED, UNVERIFIED = Label


def outcomes(*groups):
    return [Outcome("", *outcome) for count, *outcome in groups for _ in range(count)]


SAMPLE = outcomes(
    (6, TRUE, TRUE, 0.9),
    (2, TRUE, FALSE, 0.9),
    (2, TRUE, UNVERIFIED, 0.5),
    (8, FALSE, FALSE, 0.6),
    (1, FALSE, TRUE, 0.6),
    (1, FALSE, None, None),
    (5, MIXED, MIXED, 0.5),
)


def test_figures_of_a_worked_example():
    figures = score(SAMPLE, resamples=0)
    assert (figures["claims"], figures["failed"], figures["accuracy"]) == (25, 1, 19 / 25)
    assert figures["macro_f1_classes"] == ["supported", "refuted"]
    assert figures["macro_f1"] == macro_f1(SAMPLE) == pytest.approx((12 / 17 + 16 / 20) / 2)
    assert (figures["true_called_false"], figures["false_called_true"]) == (0.2, 0.1)
    assert figures["confusion"]["refuted"]["error"] == 1
    assert figures["confident"] == {"threshold": 0.85, "precision": 0.75, "coverage": 8 / 25}
    assert calibration_error(SAMPLE) == pytest.approx((1.2 + 2.6 + 1.5) / 24)


def test_intervals_are_seeded_and_narrow_with_more_claims():
    low, high = score(SAMPLE, resamples=200)["intervals"]["accuracy"]
    assert score(SAMPLE, resamples=200)["intervals"]["accuracy"] == [low, high]
    inner_low, inner_high = score(SAMPLE * 20, resamples=200)["intervals"]["accuracy"]
    assert low < inner_low < 19 / 25 < inner_high < high


@pytest.mark.parametrize("few", [[], SAMPLE[:1], outcomes((2, TRUE, None, None))])
def test_too_few_claims_give_none_and_never_nan(few):
    figures = score(few, resamples=5)
    assert figures["macro_f1"] is None
    assert "NaN" not in json.dumps(figures)


@given(st.lists(st.tuples(st.sampled_from(Label), st.sampled_from(Label)), min_size=40))
def test_macro_f1_is_scikit_learns(pairs):
    from sklearn.metrics import f1_score

    gold, predicted = ([label.value for label in column] for column in zip(*pairs, strict=True))
    large = [label for label in set(gold) if gold.count(label) >= 10]
    expected = f1_score(gold, predicted, labels=large, average="macro")
    assert macro_f1([Outcome("", *pair) for pair in pairs]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("wins", "losses", "p_value"), [(9, 1, 22 / 1024), (0, 0, 1), (900, 900, 1)]
)
def test_mcnemar_is_the_exact_binomial_test(wins, losses, p_value):
    first = outcomes((wins, TRUE, TRUE), (losses, TRUE, FALSE), (7, TRUE, TRUE))
    second = outcomes((wins, TRUE, FALSE), (losses, TRUE, TRUE), (7, TRUE, TRUE))
    expected = {"only_first_right": wins, "only_second_right": losses, "p_value": p_value}
    assert mcnemar(first, second) == expected


def test_no_claim_gets_the_evidence_of_its_own_wording():
    claims = ["Cats purr.", "cats purr", "Cats hiss.", "Rates rose."]
    vectors = np.array([[1, 0], [1, 0], [0.8, 0.6], [0, 1]], dtype=np.float32)
    assert nearest_donors(claims, vectors) == [2, 2, 0, 2]
    assert all(min(random_donors(claims, seed)[:2]) >= 2 for seed in range(20))
    with pytest.raises(InvalidInputError, match="two different claims"):
        random_donors(claims[:2], 0)
