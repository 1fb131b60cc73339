import json
from dataclasses import replace

import pytest

from claims.methods.default import DefaultMethod
from claims.reasoner.weights import SHIPPED, load_weights
from claims.types import Label, MethodOptions
from evidence.stance.findings import declared_reading, wording_key
from evidence.types import Stance
from tests.support.readings import reading
from verifact.errors import InvalidInputError
from verifact.nlp.models import Models

SUPPORTS, REFUTES, DISCUSSES = Stance
PARTS = ("Anna Berg is a pilot.", "Anna Berg lives in Malmby.")
COMPOUND = "Anna Berg is a pilot and lives in Malmby."


def joint_support(readings):
    keys = [wording_key(each.excerpt) for each in readings]
    sure = [0.96, 0.01, 0.03]
    return {"joint": {"members": keys, "seen": keys, "probabilities": sure, "nli": sure}}


def rating(stance, weight=1.0, **source):
    rated = reading("checker", stance, weight=weight, declared_stance=stance, **source)
    return declared_reading(rated.excerpt.source, stance)


def about_part(name, part, stance, whole=DISCUSSES):
    own = {"probabilities": list(reading(name, stance, 0.95).probabilities)}
    return replace(reading(name, whole, 0.7), signals={"parts": {part: own}})


@pytest.mark.parametrize(
    ("stances", "label"),
    [
        ([], Label.NOT_ENOUGH_EVIDENCE),
        ([DISCUSSES] * 6, Label.NOT_ENOUGH_EVIDENCE),
        ([SUPPORTS], Label.SUPPORTED),
        ([REFUTES], Label.REFUTED),
        ([SUPPORTS, REFUTES], Label.CONFLICTING),
    ],
)
def test_plain_evidence_gives_the_plain_verdict(decide, stances, label):
    assert decide(reading(f"s{n}", stance) for n, stance in enumerate(stances)).label == label


def test_ten_pages_of_one_site_are_one_voice(decide):
    pages = [reading(f"p{n}", SUPPORTS, domain="one.example") for n in range(10)]
    against = reading("other", REFUTES)

    many, one = decide([*pages, against]), decide([pages[0], against])

    assert many.probabilities == pytest.approx(one.probabilities)
    assert {each.voice for each in many.readings} == {"one.example", "other.example"}


def test_an_editors_stance_outranks_the_models(decide):
    read = reading("a", SUPPORTS, 0.99)
    relabelled = replace(read, stance=REFUTES, set_by_editor=True)

    assert decide([relabelled], joint_support([read])).label == Label.REFUTED


def test_a_joint_reading_decides_only_while_its_members_stand(decide):
    halves = [reading(name, DISCUSSES, 0.1) for name in "ab"]
    halves = [replace(h, probabilities=h.probabilities._make([0.45, 0.02, 0.53])) for h in halves]
    signals = joint_support(halves)

    judgement = decide(halves, signals)

    assert judgement.label == Label.SUPPORTED
    assert "read together" in judgement.readings[0].notes[-1]
    assert decide(judgement.readings[:1], signals).label == Label.NOT_ENOUGH_EVIDENCE
    later = [*judgement.readings, reading("new", REFUTES)]
    assert decide(later, signals).probabilities == decide(later).probabilities


def test_a_published_rating_is_strong_evidence(decide):
    echoes = [reading(name, SUPPORTS) for name in "ab"]

    assert decide([rating(REFUTES)]).label == Label.REFUTED
    assert decide([rating(REFUTES, 1.5), *echoes]).label == Label.REFUTED
    assert decide([rating(DISCUSSES, declared_mixed=True)]).label == Label.CONFLICTING
    assert decide([rating(DISCUSSES)]).label == Label.NOT_ENOUGH_EVIDENCE


def test_one_false_part_keeps_the_whole_from_being_true(decide):
    readings = [about_part("a", PARTS[0], SUPPORTS, SUPPORTS), about_part("b", PARTS[1], REFUTES)]
    readings[0].signals["parts"][PARTS[1]] = {"probabilities": [0.02, 0.03, 0.95]}

    judgement = decide(readings, claim=COMPOUND)

    assert [(part.text, part.label) for part in judgement.parts] == [
        (PARTS[0], Label.SUPPORTED),
        (PARTS[1], Label.REFUTED),
    ]
    assert judgement.label in {Label.CONFLICTING, Label.REFUTED}
    assert PARTS[1] in judgement.reason
    assert REFUTES in {each.stance for each in judgement.readings}


def test_parts_that_are_each_supported_make_the_whole_true(decide):
    readings = [about_part(name, part, SUPPORTS) for name, part in zip("ab", PARTS, strict=True)]

    judgement = decide(readings, claim=COMPOUND)

    assert judgement.label == Label.SUPPORTED
    assert [each.stance for each in judgement.readings] == [SUPPORTS, SUPPORTS]


def test_the_graph_keeps_copies_contradictions_and_merged_names(decide):
    story = "Anna Berg was born in Malmby in the spring of that year, the parish register shows."
    readings = [
        reading("wire", SUPPORTS, text=story),
        reading("reprint", SUPPORTS, text=story),
        reading("rival", REFUTES, text="In fact Berg was born in Karlstad."),
    ]

    graph = json.loads(json.dumps(decide(readings, claim="Anna Berg was born in Malmby.").graph))

    ids = {node["id"] for node in graph["nodes"]}
    assert all({edge["source"], edge["target"]} <= ids for edge in graph["edges"])
    entities = {node["label"] for node in graph["nodes"] if node["kind"] == "entity"}
    assert entities == {"Anna Berg", "Malmby", "Karlstad"}
    kinds = {edge["kind"] for edge in graph["edges"]}
    assert kinds >= {"supports", "refutes", "mentions", "copies", "contradicts", "published"}
    assert {edge["label"] for edge in graph["edges"] if edge["kind"] == "relates"} == {
        "was born in"
    }


def test_the_shipped_weights_are_small_and_one_set_is_free_of_non_commercial_data():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 25e6
    assert "averitec" in load_weights("default").trained_on
    assert "averitec" not in load_weights("commercial").trained_on


@pytest.mark.parametrize(
    "choice", [{"reasoner": "oracle"}, {"without": frozenset({"luck"})}, {"weights": __file__}]
)
def test_an_unknown_choice_is_refused_by_name(choice):
    with pytest.raises(InvalidInputError) as refusal:
        DefaultMethod(Models(), MethodOptions(**choice))

    assert refusal.value.field in choice
