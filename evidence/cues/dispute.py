"""Signs that a passage comes from an argument about the claim, whichever words it disputes.

They bar no stance. The reasoner learns how much they say when many passages show them.
"""

from collections.abc import Iterator
from urllib.parse import unquote

import regex

from evidence.cues.framing_words import DEBUNK_WORDS
from evidence.cues.scene import Scene
from evidence.cues.types import Cue
from sources.addresses import unwrap_archive
from verifact.nlp.negation import is_negated
from verifact.nlp.phrases import Phrases

FEATURES = ("page_debunks", "page_checks", "calls_false", "denies", "circulating", "corrects")

_CHECKS = Phrases(en=r"fact[-\s]?check\w*", sv=r"faktakoll\w*", vi="kiểm_chứng")
_IN_THE_PASSAGE = {
    "calls_false": DEBUNK_WORDS,
    "circulating": Phrases(
        en=r"viral | social_media | facebook | whatsapp | circulat\w+ | claim\w* | rumou?r\w*",
        sv=r"viral\w* | sociala_medier | facebook | sprids | påstå\w+ | rykte\w*",
        vi="mạng_xã_hội | facebook | lan_truyền | tin_đồn",
    ),
    "corrects": Phrases(
        en="but | however | although | actually | in_fact",
        sv="men | dock | egentligen | i_själva_verket",
        vi="nhưng | tuy_nhiên | thực_(?:tế|ra)",
    ),
}


def read(scene: Scene) -> Iterator[Cue]:
    claim = scene.claim
    # "The vaccine does not cause cancer" is borne out by the pages that dispute the rumour.
    if is_negated(claim.text, claim.language) or DEBUNK_WORDS.search(claim.text, claim.language):
        return
    yield Cue("denies", is_negated(scene.quote.text, scene.language))
    heading = f"{scene.title.text} {_words_in_path(scene.source.url)}"
    places = [("page_debunks", DEBUNK_WORDS, heading), ("page_checks", _CHECKS, heading)]
    places += [(name, phrases, scene.quote.text) for name, phrases in _IN_THE_PASSAGE.items()]
    for name, phrases, text in places:
        is_the_subject = phrases.search(claim.text, claim.language)
        yield Cue(name, bool(phrases.search(text, scene.language)) and not is_the_subject)


def _words_in_path(url: str) -> str:
    """An address often spells out the headline, where the title is missing."""
    path = unwrap_archive(url).partition("://")[2].partition("/")[2]
    return " ".join(regex.findall(r"\p{L}+", unquote(path)))
