"""Training on made-up model output, in which the pooled vector gives the answer away."""

import json

import numpy as np
import pytest
from django.core.management import call_command

from claims.reasoner.weights import load_weights, save_weights
from claims.training import reasoners, validation
from claims.training.examples import DataSet, Example, read_examples
from claims.training.recipe import Recipe
from claims.types import Depth, Label
from evidence.ranking import Passage
from evidence.stance.reader import JointMeasurement, Measurement, Measurements
from evidence.types import Excerpt, SourceText, Statement
from sources.types import Credibility
from verifact.errors import InvalidInputError
from verifact.nlp.sentences import Span

DATA_SET = DataSet("made_up", "verdicts", 1.0)
LABELS = (Label.SUPPORTED, Label.REFUTED, Label.NOT_ENOUGH_EVIDENCE)


def measured(number):
    source = SourceText("0", f"Passage {number}.")
    passage = Passage(Excerpt(source, 0, 7, 0.8), Span(0, 7), "")
    output = np.random.default_rng(number).normal(0, 0.1, 131).astype(np.float32)
    output[:3] = np.log(1 / 3)
    output[3 + number % 3] += 3
    label = LABELS[number % 3]
    statement = Statement(f"Claim {number}.")
    example = Example(
        str(number), DATA_SET, statement.text, statement, (source,), label, {"0": label}
    )
    joint = JointMeasurement((passage,), output, 1.0)
    return example, Measurements((Measurement(passage, output, None, 1.0),), joint)


@pytest.mark.parametrize("kind", ["features", "graph"])
def test_both_reasoners_learn_and_survive_saving(kind, tmp_path, monkeypatch):
    monkeypatch.setattr(reasoners, "_STEPS", 40)
    rows = [measured(number) for number in range(120)]
    save_weights(Recipe("a", "b").train(rows[:90], ["features", "graph"]), path := tmp_path / "w")

    split = validation.Split(rows[90:], load_weights(str(path)))
    trials = validation.try_out(None, [split], kind, Depth.FAST)

    assert validation.figures(trials)["made_up"]["accuracy"] == 1


def test_no_claim_is_judged_by_weights_that_saw_it():
    class Remembering:
        def train(self, rows, kinds):
            return {example.group for example, _ in rows}

    rows = [measured(number % 40) for number in range(80)]

    splits = validation.split_by_claim(Remembering(), rows, rows, ["features"])

    assert sum(len(split.held_out) for split in splits) == len(rows)
    for split in splits:
        assert not split.weights & {example.group for example, _ in split.held_out}


def test_a_bad_row_is_named(tmp_path):
    (tmp_path / "verdicts").mkdir()
    good = json.dumps({"id": 1, "claim": "A.", "label": "refuted", "evidence": []})
    (tmp_path / "verdicts" / "made_up.jsonl").write_text(f"{good}\n\n{{}}\n")

    with pytest.raises(InvalidInputError, match="Row 3"):
        read_examples(tmp_path, DATA_SET, lambda url: Credibility())


@pytest.mark.django_db
def test_the_command_names_a_missing_file(tmp_path):
    with pytest.raises(InvalidInputError, match=r"averitec\.jsonl"):
        call_command("train", tmp_path, "--out", tmp_path / "out")
