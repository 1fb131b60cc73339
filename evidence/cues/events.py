"""An act that the claim says was done, and the source says was only tried, planned or survived."""

from collections.abc import Iterator

import regex

from evidence.cues.scene import Scene
from evidence.cues.types import NO_SUPPORT, Cue
from verifact.nlp.entities import same_name
from verifact.nlp.keywords import stem, stop_words, words
from verifact.nlp.phrases import Phrases

FEATURES = ("attempted", "planned", "survived")

# Each names the act in its group `act`.
_ATTEMPTS = Phrases(
    en=r"""(?:tr(?:y|ies|ied|ying)|attempt(?:s|ed|ing)?|sought|(?:failed|unsuccessful)_(?:bid|effort))
          _(?:\w+ly_|and_failed_)?to_(?P<act>\w+)
        | (?:attempted|foiled|thwarted|botched)_(?:an?_|the_)?(?P<act>\w+)
        | (?P<act>\w+)_attempts?(?!_to\b)
        | (?:nearly|almost)_(?P<act>\w+ed|won|lost)""",
    sv=r"försök(?:te|er|t)?_(?:att_|till_)?(?P<act>\w+) | (?P<act>\w+?)s?försök\w*",
    vi=r"(?:cố_gắng|tìm_cách|toan)_(?P<act>\w+(?:_sát)?) | (?P<act>\w+_\w+)_(?:hụt|bất_thành)",
)
_PLANS = Phrases(
    en=r"""(?:plan(?:s|ned|ning)?|plot(?:s|ted|ting)?|threat(?:s|en|ens|ened|ening)?|intend(?:s|ed)?
            |(?:propos|promis|pledg|conspir|prepar)(?:e|es|ed|ing)|proposals?|vow(?:s|ed)?|want(?:s|ed)?
            |hope[sd]?|aims?|(?:is|are)_(?:set|expected|due|about))_to_(?:be_)?(?P<act>\w+)
        | (?:consider(?:s|ed|ing)|propos(?:es|ed)|mull(?:s|ed|ing))_(?P<act>\w+ing)
        | (?:planned|proposed|threatened)_(?:an?_)?(?P<act>\w+)
        | (?P<act>\w+)_(?:plots?|threats?)(?!_to\b)""",
    sv=r"""(?:planera(?:r|de)|planer_på|hota(?:r|de)(?:_med)?|lova(?:r|de)|överväger|föreslår)_(?:att_)?(?P<act>\w+)
        | (?:vill|tänker)_(?P<act>\w+) | (?P<act>\w+?)s?(?:hot|planer)""",
    vi=r"(?:dự_định(?:_sẽ)?|(?:lên|có)_kế_hoạch|âm_mưu|dọa|doạ|hứa)_(?P<act>\w+(?:_sát)?)",
)
_DEATH = Phrases(
    en=r"kill(?:s|ed|ing)? | murder\w* | assassinat\w+ | die[sd]? | dead | death | slain",
    sv=r"mörda\w* | mord\w* | döda\w* | död | dog | avled | avlidit | omkom",
    vi=r"ám_sát | sát_hại | giết | chết | tử_vong | thiệt_mạng | qua_đời",
)
_SURVIVAL = Phrases(
    en=r"""surviv(?:e[sd]|ing)(?!_by\b) | escaped_(?:unhurt|unharmed|death|injury)
        | (?:is|was)_(?:alive|unhurt|unharmed)""",
    sv=r"överlev(?:de|er|t) | klarade_sig | oskadd",
    vi=r"sống_sót | thoát_(?:chết|nạn) | còn_sống",
)
_DIED_ANYWAY = Phrases(
    en=r"(?:but|before|until|later|then|only_to)(?:_\w+){0,4}?_(?:died?|dying|(?:was|be|being)_(?:\w+_)?(?:killed|murdered|assassinated))",
    sv=r"men(?:_\w+){0,3}?_(?:dog|avled|mördades|dödades)",
    vi=r"nhưng(?:_\w+){0,5}?_(?:chết|tử_vong|qua_đời)",
)
_BEFORE_DEATH = regex.compile(r"\s(?:(?:was|is|has|been|got|shot|and|har|är|blev|đã|bị)\s){0,4}")
_SUCCESS = Phrases(
    en=r"succe(?:eded|ssful(?:ly)?) | did_so | carried_(?:it_)?out | completed | fulfill\w+",
    sv="lyckades | genomförde",
    vi="thành_công",
)
_BEFORE_VICTIM = regex.compile(r"(?i)\s(?:(?:of|president|senator|ông|bà|tổng thống)\s){0,2}")
_NOT_YET_DONE = Phrases(
    en=r"will | would | going_to | (?:plot|plann|attempt|threat|propos|promis)\w* | plans? | tried",
    sv="ska | kommer_att",
    vi="sẽ | kế_hoạch",
)
# Forms of an act that its stem does not join.
_IRREGULAR = {
    form: row.split()[0]
    for row in [
        "buy bought",
        " sell sold sale",
        " win won",
        " lose lost",
        " build built",
        " shoot shot",
        " take took\n        taken",
        " steal stole stolen theft",
        " pay paid",
        " leave left",
        " send sent",
        " give gave given",
        " withdraw\n        withdrew withdrawn withdrawal",
        " overthrow overthrew overthrown",
        " invade invaded invasion",
        " rob\n        robbed robbery",
        " sink sank sunk",
        " flee fled",
        " meet met",
        " hold held",
        " strike struck",
        " fly flew",
        " spend\n        spent",
        " förbjuda förbjöd förbjudit förbud",
        " sälja sålde sålt",
        " köpa köpte köpt",
        " stänga stängde",
        "\n        höja höjde",
        " sänka sänkte",
        " stjäla stal",
    ]
    for form in row.split()
}


def read(scene: Scene) -> Iterator[Cue]:
    claim = scene.claim
    markers = (_ATTEMPTS, _PLANS, _SURVIVAL, _NOT_YET_DONE)
    if any(marker.search(claim.text, claim.language) for marker in markers):
        return
    if victim := _survivor(scene):
        yield Cue("survived", note=f"The source says that {victim} survived.", barred=NO_SUPPORT)
    for name, marker in (("attempted", _ATTEMPTS), ("planned", _PLANS)):
        if cue := _unfinished(scene, name, marker):
            yield cue


def _acts(text: str, language: str) -> set[str]:
    """The stems of `text`, with one for all the words of killing and dying."""
    content = [word for word in words(text) if word not in stop_words(language)]
    acts = {stem(_IRREGULAR.get(word, word), language) for word in content}
    return acts | {"†"} if _DEATH.search(text, language) else acts


def _unfinished(scene: Scene, name: str, marker: Phrases) -> Cue | None:
    claim, quote, language = scene.claim, scene.quote.text, scene.language
    claimed = _acts(claim.text, claim.language) - _acts(
        " ".join(n.text for n in claim.names), claim.language
    )
    for found in marker.finditer(quote, language):
        if not (act := _acts(found["act"], language) & claimed):
            continue
        rest = _ATTEMPTS.pattern(language).sub(" ", _PLANS.pattern(language).sub(" ", quote))
        if act & _acts(rest, language) or _SUCCESS.search(rest, language):
            return None
        is_on_topic = len(_acts(quote, language) & _acts(claim.text, claim.language)) > 1
        if not is_on_topic or scene.is_opposite(found[0]) or not _is_stated_as_done(scene, act):
            return Cue(name, 0.5)
        note = f"The source says “{found[0]}”, and not that it was done."
        return Cue(name, note=note, barred=NO_SUPPORT)
    return None


def _is_stated_as_done(scene: Scene, act: set[str]) -> bool:
    """In English the act must be the claim's verb, in the past. Nouns are shared by chance."""
    if scene.claim.language != "en" or "†" in act:
        return True
    past = (
        w
        for w in words(scene.claim.text)
        if w.endswith("ed") or _IRREGULAR.get(w, w) != w or w in {"cut", "shut", "quit", "hit"}
    )
    return bool(act & _acts(" ".join(past), "en"))


def _survivor(scene: Scene) -> str:
    """Whom the claim calls dead and the excerpt alive."""
    claim, quote = scene.claim, scene.quote
    survival = _SURVIVAL.search(quote.text, scene.language)
    death = _DEATH.search(claim.text, claim.language)
    if not (survival and death) or _DIED_ANYWAY.search(
        quote.text[survival.end() :], scene.language
    ):
        return ""
    victims = [n for n in claim.names if _BEFORE_VICTIM.fullmatch(claim.text, death.end(), n.start)]
    victims = victims or [
        n for n in claim.names if _BEFORE_DEATH.fullmatch(claim.text, n.end, death.start())
    ]
    before = [name for name in quote.names if name.end <= survival.start()]
    subjects = [*before[:1], *before[-1:]] or scene.title.names
    is_denied = regex.search(r"(?i)\b(?:not|inte|không)\s\w*\s?$", quote.text[: survival.start()])
    alive = (v.text for v in victims if any(same_name(v.text, name.text) for name in subjects))
    return "" if is_denied else next(alive, "")
