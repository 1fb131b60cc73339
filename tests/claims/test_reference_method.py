import math
from dataclasses import replace

import pytest

from claims.methods.net_score import net_score
from claims.methods.reference import MAX_QUERIES, ReferenceMethod, reference_queries
from claims.types import Label
from evidence.types import (
    Excerpt,
    Findings,
    Reading,
    SourceText,
    Stance,
    StanceProbabilities,
    Statement,
)
from sources.types import Credibility, Flag

CLAIM = Statement("Oslo is the capital of Norway.")


def reading(stance, similarity=0.8, **credibility):
    source = SourceText("s", "Some text.", credibility=Credibility(**credibility))
    shares = (0.9 if each is stance else 0.05 for each in Stance)
    return Reading(Excerpt(source, 0, 10, similarity), stance, StanceProbabilities(*shares))


def test_net_score_is_the_weighted_sum():
    readings = [reading(Stance.SUPPORTS, weight=1.5), reading(Stance.REFUTES, 0.5)]
    readings += [reading(Stance.DISCUSSES), reading(Stance.REFUTES, flags=frozenset({Flag.SATIRE}))]
    assert net_score(readings) == pytest.approx(0.8 * 0.9 * 1.5 * 1.15 - 0.5 * 0.9)


def test_an_editors_stance_counts_in_full():
    relabelled = replace(reading(Stance.SUPPORTS, 0.5), stance=Stance.REFUTES, set_by_editor=True)
    assert net_score([relabelled]) == -0.5


@pytest.mark.parametrize(
    ("stances", "label"),
    [
        ([Stance.SUPPORTS], Label.SUPPORTED),
        ([Stance.REFUTES], Label.REFUTED),
        ([Stance.SUPPORTS, Stance.REFUTES], Label.CONFLICTING),
        ([Stance.DISCUSSES], Label.CONFLICTING),
        ([], Label.NOT_ENOUGH_EVIDENCE),
    ],
)
def test_the_sum_decides(models, stances, label):
    judgement = ReferenceMethod(models).decide(CLAIM, Findings(tuple(map(reading, stances))))
    assert judgement.label is label
    assert judgement.confidence == 1 / (1 + math.exp(-abs(judgement.net_score)))
    assert sum(judgement.probabilities.values()) == pytest.approx(1)


def test_queries_start_with_the_claim_and_seek_a_debunk():
    queries = reference_queries(CLAIM)
    assert queries[0] == CLAIM.text
    assert {"Norway", "oslo capital norway hoax"} <= set(queries)
    assert len(queries) <= MAX_QUERIES


@pytest.mark.models
def test_reads_the_nearest_sentence_of_each_sources_opening(models):
    answer = "Oslo is the capital and largest city of Norway."
    filler = "Knead the dough for ten minutes. "
    texts = [filler + answer, filler * 50 + answer, "Too short."]
    sources = [SourceText(str(n), text) for n, text in enumerate(texts)]
    readings = ReferenceMethod(models).read(CLAIM, sources).readings
    assert [(r.excerpt.quote, r.stance) for r in readings] == [
        (answer, Stance.SUPPORTS),
        (filler.strip(), Stance.DISCUSSES),
    ]


@pytest.mark.models
@pytest.mark.parametrize(
    ("claim", "text", "stance", "confidence"),
    [
        ("Tom Reed was killed.", "Tom Reed survived the shooting.", Stance.REFUTES, 0.75),
        ("Tom Reed was killed.", "A gang threatened to kill Tom Reed.", Stance.DISCUSSES, 0.75),
        ("Tom Reed is Ann Lee's brother.", "Ann Lee's brother is Joe Park.", Stance.REFUTES, 0.85),
    ],
)
def test_two_rules_go_before_the_model(models, claim, text, stance, confidence):
    (found,) = ReferenceMethod(models).read(Statement(claim), [SourceText("s", text)]).readings
    assert (found.stance, max(found.probabilities)) == (stance, confidence)
