import json
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import OPERATOR, Actor, Channel
from claims.answers.models import AnswerSet
from claims.answers.results import answer_result, set_result
from claims.answers.services import Answer, Unreadable, checks_of, submit_answer, submit_answers
from claims.models import Check
from tests.support.answers import settle
from verifact.errors import InvalidInputError

pytestmark = pytest.mark.django_db

TEXT = "The mill opened in 1901.\nThe mill has six floors.\nThe mill closed in 1977."


def result_of(*outcomes, **ending):
    check = submit_answer(actor=OPERATOR, answer=Answer(TEXT))
    return answer_result(settle(check, *outcomes, **ending))


def test_unverified_claims_stay_in_the_denominator():
    result = result_of("supported", "not_enough_evidence")
    assert (result["overall_score"], result["badge"], result["incomplete"]) == (
        6.0,
        "yellow",
        False,
    )
    assert [(c["claim_score"], c["verified"]) for c in result["claims"]] == [(9, True), (5, False)]
    assert json.loads(json.dumps(result)) == result


def test_a_failed_claim_is_reported_and_marks_the_score_incomplete():
    result = result_of("failed", "supported")
    assert (result["overall_score"], result["incomplete"], result["claims_failed"]) == (
        9.5,
        True,
        1,
    )
    assert result["claims"][0]["error"]["message"] == "Search is down."


@pytest.mark.parametrize("outcomes", [(), ("failed", "failed")])
def test_an_outage_earns_no_score(outcomes):
    result = result_of(*outcomes, status=Check.Status.FAILED)
    assert (result["status"], result["overall_score"], result["badge"]) == ("error", None, None)


def test_a_running_check_has_no_score_yet():
    result = result_of("supported", "pending", status=Check.Status.RUNNING)
    assert (result["status"], result["overall_score"]) == ("pending", None)


def test_a_comparison_ranks_only_what_was_checked():
    answers = [Answer(TEXT, name) for name in ("wrong", "right", "chatty", "also right")]
    answer_set = submit_answers(
        actor=OPERATOR, answers=[*answers, Answer(" ", "blank")], compare=True
    )
    wrong, right, chatty, also_right = checks_of(answer_set)
    settle(wrong, "refuted"), settle(right, "supported"), settle(chatty)
    assert (set_result(answer_set)["status"], set_result(answer_set)["best"]) == ("pending", None)

    settle(also_right, "supported")
    result = set_result(answer_set)

    assert [(a["rank"], a["overall_score"], a["badge"]) for a in result["answers"]] == [
        (3, 0.5, "red"),
        (1, 9.5, "green"),
        (None, 7.0, "grey"),
        (1, 9.5, "green"),
        (None, None, None),
    ]
    assert result["best"] == {"name": "right", "overall_score": 9.5, "tied_with": ["also right"]}
    assert (result["worst"]["name"], result["average"]) == ("wrong", 6.5)


def test_refused_answers_do_not_sink_a_batch():
    answers = [Answer("a" * 200_001), Unreadable(InvalidInputError("Not text.")), Answer(TEXT)]
    answer_set = submit_answers(actor=OPERATOR, answers=answers)
    settle(*checks_of(answer_set), "supported")

    large, unreadable, good = set_result(answer_set)["answers"]

    assert (large["error"]["code"], unreadable["error"]["message"]) == ("too_large", "Not text.")
    assert good["overall_score"] == 9.5


@pytest.mark.parametrize("names", [["a"], ["a", "A "], ["a", ""], ["a", "b" * 101], range(21)])
def test_a_comparison_that_cannot_run_stores_nothing(names):
    with pytest.raises(InvalidInputError):
        submit_answers(actor=OPERATOR, answers=[Answer(TEXT, str(n)) for n in names], compare=True)
    assert not Check.objects.exists()


def test_one_partner_cannot_reach_anothers_answers(partner, other_partner):
    sender, other = (Actor(Channel.API, partner=each) for each in (partner, other_partner))
    submit_answers(actor=sender, answers=[Answer(TEXT)])
    reachable = AnswerSet.objects.reachable_by_link
    assert [reachable(who).count() for who in (sender, other, Actor(Channel.PAGE))] == [1, 0, 0]


@pytest.mark.models
@pytest.mark.django_db(transaction=True)
def test_the_command_compares_answers_against_a_document(tmp_path):
    files = {
        "source": "The Harwick Bridge opened in 1932. It is 503 metres long.",
        "right": "Sure! The **Harwick Bridge** opened in 1932.",
        "wrong": "The Harwick Bridge opened in 1975.",
        "chatty": "I'm happy to help with anything else!",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.md").write_text(text)
    source, *answers = (tmp_path / f"{name}.md" for name in files)
    out = StringIO()

    call_command("answers", *answers, "--compare", "--against", source, "--json", stdout=out)

    result = json.loads(out.getvalue())
    assert [answer["badge"] for answer in result["answers"]] == ["green", "red", "grey"]
    assert (result["best"]["name"], result["worst"]["name"]) == ("right", "wrong")
