import io
import json
from functools import partial

import pytest

from claims.finders.web import WebFinder
from claims.multilingual.translating import BY_NAMES, NOT_SEARCHED, english_queries
from claims.options import CheckOptions
from claims.pipeline import check_claim
from claims.queries import write_queries
from claims.types import Judgement, Label
from evidence.types import Findings, Statement
from sources.credibility import credibility_of
from sources.ratings.presets import PRESETS
from sources.types import Flag
from verifact.errors import UnavailableError
from verifact.nlp.translator import Translator

CLAIM = Statement("Năm 2020, dân số Thụy Sĩ là 8,6 triệu người.", language="vi")
IN_ENGLISH = "In 2020 the population of Switzerland was 8.6 million."


@pytest.fixture(autouse=True)
def _no_marian(settings):
    settings.VERIFACT_TRANSLATION_MODEL = "none"


class Assistant:
    def __init__(self, error=None):
        self.error = error

    def does(self, task):
        return True

    def ask(self, task, data, shape):
        if self.error:
            raise self.error
        return shape(english=IN_ENGLISH)


class Undecided:
    def read(self, statement, sources):
        return Findings()

    def decide(self, statement, findings):
        return Judgement(Label.NOT_ENOUGH_EVIDENCE, 1.0, {}, 0.0, "")


def test_without_a_translator_names_and_numbers_are_searched_and_a_warning_says_so():
    english = english_queries(CLAIM, Assistant(UnavailableError("The LLM is down.")))

    assert english.queries == ("switzerland 8,600,000 2020",)
    assert english.warnings == (BY_NAMES,)


def test_a_claim_without_names_is_searched_in_its_own_language_alone():
    english = english_queries(Statement("Katter sover mest på dagen.", language="sv"))

    assert (english.queries, english.warnings) == ((), (NOT_SEARCHED,))


@pytest.mark.django_db
@pytest.mark.parametrize(("assistant", "warnings"), [(Assistant(), ()), (None, (BY_NAMES,))])
def test_the_web_is_searched_in_both_languages(web, assistant, warnings):
    web.use("searxng")
    pages = [
        web.add_page("/vi", text="Dân số Thụy Sĩ năm 2020 vào khoảng 8,6 triệu người. " * 6),
        web.add_page("/en", text="Switzerland had 8,600,000 residents in 2020. " * 6, host=3),
    ]
    finder = WebFinder(
        CheckOptions(),
        write_queries=lambda statement: [next(write_queries(statement))],
        write_english=partial(english_queries, assistant=assistant),
    )

    gathered = check_claim(CLAIM, method=Undecided(), finders=[finder]).gathered

    assert {source.url for source in gathered.sources} == {page.url for page in pages}
    assert gathered.queries[0] == CLAIM.text and "switzerland" in gathered.queries[1].lower()
    assert gathered.warnings == warnings


def write_tiny_marian(folder):
    import sentencepiece
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    written = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([CLAIM.text, IN_ENGLISH]),
        model_writer=written,
        model_type="word",
        vocab_size=18,
        minloglevel=2,
    )
    folder.mkdir()
    (pieces := folder / "pieces.spm").write_bytes(written.getvalue())
    vocabulary = {"</s>": 0, "<unk>": 1, "<pad>": 2, "▁bridge": 3, "▁river": 4}
    (folder / "vocab.json").write_text(json.dumps(vocabulary))
    MarianTokenizer(str(pieces), str(pieces), str(folder / "vocab.json")).save_pretrained(folder)
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 8}
    shape = {f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()}
    torch.manual_seed(0)
    model = MarianMTModel(
        MarianConfig(vocab_size=5, d_model=8, pad_token_id=2, decoder_start_token_id=2, **shape)
    )
    model.final_logits_bias[0, 3] = 20
    model.save_pretrained(folder)


@pytest.mark.models
@pytest.mark.filterwarnings("ignore:Recommended")
def test_a_marian_folder_for_the_claims_language_translates_it(tmp_path, settings):
    write_tiny_marian(tmp_path / "vi-en")
    settings.VERIFACT_TRANSLATION_MODEL = str(tmp_path / "{language}-en")

    english = english_queries(CLAIM, Assistant())

    assert set(english.queries[0].split()) == {"bridge"} and not english.warnings


@pytest.mark.models
def test_a_marian_folder_without_its_files_says_which_is_missing(tmp_path):
    with pytest.raises(UnavailableError, match=r"no source\.spm"):
        Translator(str(tmp_path), setting="VERIFACT_TRANSLATION_MODEL").translate(["Hej"])


def test_a_presets_name_stands_for_its_domains():
    options = CheckOptions(allow_domains=("Vietnam", "vtv.vn", "example.org"))

    assert options.allow_domains == (*PRESETS["vietnam"], "example.org")


@pytest.mark.django_db
def test_presets_are_rated_and_vietnams_are_flagged():
    rated = {name: [credibility_of(f"https://{d}/") for d in PRESETS[name]] for name in PRESETS}

    assert all(site.publisher_id for sites in rated.values() for site in sites)
    assert all(Flag.STATE_RUN in site.flags for site in rated["vietnam"])


@pytest.mark.django_db
def test_a_bonus_raises_its_own_presets_publishers_alone(settings):
    urls = ["https://e.vnexpress.net/a", "https://www.svt.se/a", "https://notvtv.vn/a", ""]
    before = [credibility_of(url).weight for url in urls]
    settings.VERIFACT_PRESET_BONUS = {"vietnam": 0.25, "sweden": 0.0}

    assert [credibility_of(url).weight for url in urls] == [before[0] + 0.25, *before[1:]]
    assert credibility_of(urls[0]).reasons == ("The Vietnam preset adds 0.25.",)
