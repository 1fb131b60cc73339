"""What must hold for any evidence, whatever the reasoners have learnt."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claims.types import Label
from evidence.stance.findings import wording_key
from evidence.types import Stance
from sources.types import Flag
from tests.support.readings import reading

SIDES = {Label.SUPPORTED: Stance.SUPPORTS, Label.REFUTED: Stance.REFUTES}
weights = st.sampled_from([0.3, 0.6, 1.0, 1.3, 1.5])
strengths = st.floats(0.55, 0.99)
quick = settings(max_examples=12)


@st.composite
def evidence(draw):
    """Some readings, and half the time a joint reading of the first ones."""
    rows = draw(st.lists(st.tuples(st.sampled_from(Stance), strengths, weights), max_size=6))
    readings = [reading(f"s{n}", stance, p, weight=w) for n, (stance, p, w) in enumerate(rows)]
    if not readings or draw(st.booleans()):
        return readings, {}
    keys = [wording_key(each.excerpt) for each in readings]
    together = list(reading("joint", draw(st.sampled_from(Stance)), draw(strengths)).probabilities)
    joint = {"members": keys[:3], "seen": keys, "probabilities": together, "nli": together}
    return readings, {"joint": joint}


def with_source(original, **changes):
    source = replace(original.excerpt.source, **changes)
    return replace(original, excerpt=replace(original.excerpt, source=source))


def with_weight(original, weight):
    credibility = replace(original.excerpt.source.credibility, weight=weight)
    return with_source(original, credibility=credibility)


@quick
@given(evidence())
def test_a_decided_verdict_cites_a_passage_on_its_side(decide, found):
    judgement = decide(*found)

    assert sum(judgement.probabilities.values()) == pytest.approx(1)
    assert judgement.confidence == judgement.probabilities[judgement.label]
    if judgement.label.is_decided:
        assert judgement.readings[0].stance == SIDES[judgement.label]


@quick
@given(evidence(), st.randoms(use_true_random=False))
def test_order_and_duplicates_change_nothing(decide, found, chance):
    readings, signals = found
    elsewhere = [
        with_source(
            each,
            id=f"copy of {each.excerpt.source.id}",
            credibility=replace(each.excerpt.source.credibility, domain="reprints.example"),
        )
        for each in readings[:1]
    ]
    shuffled = readings + readings[:2] + elsewhere
    chance.shuffle(shuffled)

    before, after = decide(readings, signals), decide(shuffled, signals)

    assert after.label == before.label
    assert after.probabilities == pytest.approx(before.probabilities)


@quick
@given(evidence(), st.floats(0.05, 1.0))
def test_raising_a_supporting_source_never_lowers_support(decide, found, step):
    readings, signals = found
    before = decide(readings, signals).probabilities[Label.SUPPORTED]
    for n, each in enumerate(readings):
        if each.stance == Stance.SUPPORTS:
            raised = with_weight(each, each.excerpt.source.credibility.weight + step)
            after = decide([*readings[:n], raised, *readings[n + 1 :]], signals)
            assert after.probabilities[Label.SUPPORTED] >= before - 1e-9


@quick
@given(st.floats(0.75, 0.99), st.floats(0.75, 0.99), st.sampled_from([0.3, 0.6]))
def test_swapping_top_and_bottom_tiers_swaps_the_leading_side(decide, first, second, bottom):
    def lead(for_weight, against_weight):
        probabilities = decide(
            [
                reading("a", Stance.SUPPORTS, first, weight=for_weight),
                reading("b", Stance.REFUTES, second, weight=against_weight),
            ]
        ).probabilities
        return probabilities[Label.SUPPORTED] - probabilities[Label.REFUTED]

    assert lead(1.5, bottom) > 0 > lead(bottom, 1.5)


@quick
@given(evidence(), st.sampled_from([Flag.SATIRE, Flag.BLOCKED]), st.sampled_from(Stance))
def test_blocked_and_satire_sources_never_decide(decide, found, flag, stance):
    readings, signals = found
    barred = reading("barred", stance, 0.99, weight=1.5, flags=[flag])

    assert decide([barred]).label == Label.NOT_ENOUGH_EVIDENCE
    assert decide([barred, *readings], signals).probabilities == decide(*found).probabilities


@quick
@given(evidence())
def test_pivotal_sources_are_those_whose_removal_changes_the_label(decide, found):
    readings, signals = found
    judgement = decide(readings, signals)

    without = {
        each.excerpt.source.id: decide([r for r in readings if r is not each], signals).label
        for each in readings
    }

    changed = {name: label for name, label in without.items() if label != judgement.label}
    assert judgement.pivotal_sources == changed


@quick
@given(evidence())
def test_deciding_again_from_a_judgements_readings_gives_the_same(decide, found):
    first = decide(*found)

    assert decide(first.readings, found[1]) == first
