import pytest

from claims.detection.context import in_context

PLAIN = "The permit is issued by the local harbour authority."


def middle(text, neighbour):
    return in_context(["Before.", text, "After."], [neighbour, 0.2, neighbour], "en")[1]


def test_a_plain_statement_gains_among_claims_and_nowhere_else():
    assert middle(PLAIN, 0.95) == pytest.approx(0.5)
    assert middle(PLAIN, 0.5) == pytest.approx(0.2)
    assert in_context([PLAIN], [0.2], "en") == pytest.approx([0.2])


@pytest.mark.parametrize(
    "text",
    [
        "The harbour is a great place for a stroll.",
        "You can ask me about the harbour at any time.",
        "The harbour will look different when the work ends.",
        "There is more.",
    ],
)
def test_talk_gains_nothing_from_the_claims_around_it(text):
    assert middle(text, 0.95) == pytest.approx(0.2)
