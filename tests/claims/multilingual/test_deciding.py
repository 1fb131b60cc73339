from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claims.methods import build_method
from claims.multilingual.routing import LanguageRouter
from claims.multilingual.weights import SHIPPED, load_heads
from claims.types import Judgement, Label, MethodOptions
from evidence.multilingual.wording import alignment
from evidence.types import (
    Excerpt,
    Findings,
    Origin,
    Reading,
    SourceText,
    Stance,
    StanceProbabilities,
    Statement,
)
from sources.types import Credibility, Flag
from verifact.errors import InvalidInputError, ModelUnavailableError
from verifact.nlp.models import Models

CLAIM = Statement("Cầu Long Biên được khánh thành năm 1902.", language="vi")
QUOTES = (
    "Năm 1902, người dân Hà Nội lần đầu đi qua cây cầu.",
    "Theo hồ sơ lưu trữ, công trình hoàn tất sau bốn năm thi công.",
    "Nhịp thép cuối cùng bắc qua sông Hồng vào mùa xuân ấy.",
    "Toàn quyền Doumer dự lễ thông xe cùng nhà vua.",
)


def reading(number, stance, sure=0.9, weight=1.0, flags=(), language="vi"):
    site = f"site{number}.example"
    credibility = Credibility(site, site, weight=weight, flags=frozenset(flags))
    source = SourceText(
        site, QUOTES[number], f"https://{site}/", language=language, credibility=credibility
    )
    chances = StanceProbabilities(*(sure if s == stance else (1 - sure) / 2 for s in Stance))
    return Reading(Excerpt(source, 0, len(source.text), 0.8), Stance(stance), chances)


def decide(readings, claim=CLAIM):
    models = Models()
    judgement = build_method(MethodOptions(), models).decide(claim, Findings(tuple(readings)))
    assert not any(model.is_loaded for model in models.by_role().values())
    return judgement


rows = st.lists(
    st.tuples(st.sampled_from(Stance), st.floats(0.4, 0.99), st.sampled_from([0.4, 1.0, 1.5])),
    min_size=1,
    max_size=len(QUOTES),
)


@settings(max_examples=25)
@given(rows)
def test_verdicts_are_cited_and_ignore_order_and_duplicates(rows):
    readings = [reading(number, *row) for number, row in enumerate(rows)]
    judgement = decide(readings)

    assert not judgement.label.side or judgement.label.side in [r.stance for r in readings]
    assert decide([*readings[::-1], readings[0]]).probabilities == pytest.approx(
        judgement.probabilities
    )


@settings(max_examples=25)
@given(rows)
def test_raising_a_supporters_tier_never_lowers_support(rows):
    others = [reading(number, *row) for number, row in enumerate(rows)][1:]
    low, high = (decide([reading(0, "supports", weight=w), *others]) for w in (0.5, 1.5))

    assert high.probabilities[Label.SUPPORTED] >= low.probabilities[Label.SUPPORTED] - 1e-9


@pytest.mark.parametrize(("weights", "leader"), [((1.5, 0.4), 0), ((0.4, 1.5), 1)])
def test_the_higher_tier_leads_when_two_sources_flatly_disagree(weights, leader):
    readings = [reading(0, "supports", 0.97, weights[0]), reading(1, "refutes", 0.85, weights[1])]
    chances = list(decide(readings).probabilities.values())

    assert chances[leader] > chances[1 - leader]


def test_equal_sources_that_disagree_are_mixed():
    assert decide([reading(0, "supports"), reading(1, "refutes")]).label == Label.CONFLICTING


@pytest.mark.parametrize("flag", [Flag.SATIRE, Flag.BLOCKED])
def test_satire_and_blocked_sources_never_decide(flag):
    assert decide([reading(0, "refutes")]).label == Label.REFUTED
    assert decide([reading(0, "refutes", flags=[flag])]).label == Label.NOT_ENOUGH_EVIDENCE


def test_only_unmeasured_languages_get_a_note():
    assert decide([reading(0, "supports")]).notes == ()
    assert "German has not been measured" in decide([], replace(CLAIM, language="de")).notes[0]
    assert "French has not been" in decide([reading(0, "supports", language="fr")]).notes[0]


class Recorder:
    def __init__(self, error=None):
        self.given, self.error = [], error

    def read(self, statement, sources):
        if self.error:
            raise self.error
        self.given += [source.id for source in sources]
        return Findings(tuple(reading(0, "supports", language=s.language) for s in sources))

    def decide(self, statement, findings):
        return Judgement(Label.SUPPORTED, 1.0, {}, 0.0, "")


ENGLISH = Statement("The bridge in Hanoi opened in 1902.")
SOURCES = [
    SourceText("en", "It opened in 1902."),
    SourceText("mixed", "A picture from the opening: 龍編橋開通式典", language="ja"),
    SourceText("vi", QUOTES[0], language="vi"),
    SourceText("stray", "Älgen bor i skogen.", language="sv", origin=Origin.LIBRARY),
]


def router(english, multilingual):
    method = LanguageRouter(english, Models(), MethodOptions())
    method.multilingual = multilingual
    return method


def test_an_english_claim_keeps_the_english_models_for_its_english_sources():
    english, multilingual = Recorder(), Recorder()

    assert len(router(english, multilingual).read(ENGLISH, SOURCES).readings) == 3
    assert (english.given, multilingual.given) == (["en", "mixed"], ["vi"])


def test_missing_multilingual_models_are_a_note_or_a_failure_and_never_silence():
    method = router(Recorder(), Recorder(ModelUnavailableError("No model.")))

    note = method.decide(ENGLISH, method.read(ENGLISH, SOURCES)).notes[-1]
    assert note.startswith("Sources in Vietnamese were not read")
    with pytest.raises(ModelUnavailableError):
        method.read(ENGLISH, SOURCES[2:])


def test_a_changed_figure_is_told_from_an_addition():
    passage = "Đội nhà dẫn trước 4 bàn trong hiệp một"
    changed = alignment("Đội nhà dẫn trước 3 bàn trong hiệp một", passage, "vi")
    added = alignment(f"{passage} trên sân Mỹ Đình", passage, "vi")

    assert changed["number_swapped"] and not changed["added_at_end"]
    assert added["added_at_end"] and not added["word_swapped"]


def test_a_file_that_holds_no_heads_is_refused_by_name(tmp_path):
    (path := tmp_path / "heads.safetensors").write_text("not weights")

    assert "new_words" in load_heads(SHIPPED)[0].vietnamese.names
    with pytest.raises(InvalidInputError, match="VERIFACT_MULTILINGUAL_HEADS"):
        load_heads(path)
