"""Text that repeats a claim without asserting it: rumours, questions, debunks and instructions."""

from collections.abc import Iterator

import regex

from evidence.cues.scene import RESTATES, Scene
from evidence.cues.types import NO_SIDE, NO_SUPPORT, Cue
from evidence.types import Stance
from verifact.nlp.phrases import Phrases
from verifact.nlp.quantities import Agreement

FEATURES = (
    "attributed",
    "hedged",
    "reported",
    "question",
    "headline",
    "debunk_words",
    "debunk_title",
    "debunked",
    "opposite_debunked",
    "confirmed",
    "instructs_model",
)

_ATTRIBUTION = Phrases(
    en="said | says? | told | according_to | claim(?:s|ed)? | argue[sd]? | wrote | tweeted | insist(?:s|ed)?",
    sv="säger | sa | sade | enligt | hävda(?:r|de) | påstår | menar | uppger",
    vi="cho_biết | cho_rằng | nói | theo | khẳng_định | tuyên_bố",
)
_HEDGES = Phrases(
    en="""(?-i:may) | might | could | possibly | perhaps | alleged(?:ly)? | reportedly | unclear
        | uncertain | whether | suspected""",
    sv="kanske | möjligen | uppges | oklart | troligen | huruvida | misstänks",
    vi="có_thể | có_lẽ | chưa_rõ | được_cho_là | nghi",
)
_RUMOURS = Phrases(
    en=r"""(?:posts?|memes?|tweets?|messages?|users|rumou?rs?|critics|sceptics|skeptics|deniers
            |theorists|bloggers|(?:some|many)(?:_people)?|viral_\w+)
          (?:_[\w,'’-]+){0,7}?_(?:claim(?:s|ed|ing)?|alleg(?:e[sd]?|ing)|purport(?:s|ed|ing)?)
        | (?:posts?|memes?|rumou?rs?|(?:some|many)_people|viral_\w+|social_media_users)
          (?:_[\w,'’-]+){0,6}?_(?:says?|said|saying|suggest(?:s|ing)?|believe|states?|stating|insist)
        | (?:claims?|rumou?rs?|allegations?|myths?|misconceptions?|conspiracy_theor(?:y|ies))
          (?:_(?:is|are|has|have|been|circulat\w+|spread\w*|online|on_social_media)){0,4}_that
        | ^\W{0,3}(?:the_)?(?:claim|myth|rumou?r)(?=\s?[:–—]) | purport(?:s|ed|ing)_to | purportedly
        | supposedly | rumou?red | it_(?:is|was|has_been)_(?:\w+ly_|often_)?(?:claimed|alleged)
        | according_to_(?:\w+_){0,3}(?:posts?(?!-)|memes?|rumou?rs?)(?<!Post)""",
    sv=r"""(?:inlägg\w*|rykte\w*|användare|vissa|många)(?:_\w+){0,6}?_(?:påstår|hävdar|säger|sägs)
        | påstås | ryktas | det_(?:sägs|hävdas) | (?:påstående|rykte|myt)\w{0,3}_(?:om_)?att
        | ^(?:påstående|myt)(?=:) | enligt_(?:\w+_){0,2}(?:inlägg|rykte)\w*""",
    vi=r"""tin_đồn | đồn_(?:rằng|đoán|thổi) | lan_truyền_(?:thông_)?tin | xuất_hiện_thông_tin
        | (?:mạng_xã_hội|bài_đăng|cư_dân_mạng)(?:_\w+){0,6}?_(?:cho_rằng|nói|khẳng_định|lan_truyền)""",
)
_FALSE = "false|untrue|wrong|incorrect|fake|baseless|unfounded|bogus|fabricated|debunked|nonsense"
# What follows one of these is being denied.
_DENIALS = Phrases(
    en=rf"""(?:falsely|wrongly|incorrectly|baselessly)_(?:claim|sa[yi]|state|suggest|alleg|report|assert)\w*
        | (?:{_FALSE})_(?:claims?|rumou?rs?|reports?|stor(?:y|ies)|belief)_that
        | (?:myth|hoax|misconception)_that | (?:not|n['’]t)_true_that | (?:is|['’]s)_(?:false|untrue)_that
        | ^\W{{0,3}}(?:myth|false|fake(?:_news)?|hoax)(?=\s?[:–—])""",
    sv=r"""(?:påstår|påstås|hävdar)_felaktigt | (?:falska?|felaktiga?)t?_(?:påstående|rykte)\w*_(?:om_)?att
        | myt(?:en)?_(?:om_)?att | (?:stämmer_inte|inte_sant)_att | ^(?:myt|falskt)(?=:)""",
    vi=r"bác_(?:bỏ_)?(?:thông_)?tin(?:_đồn)? | tin_giả_(?:rằng|về) | ^tin_giả(?=:)",
)
_THAT = r"""(?:^\W{0,3}|(?:but|however|yet),?_)(?:in_fact,?_)?(?:that|this|it|none_of_(?:this|that)
    |(?:the|this|that|these|those|such)_(?:\w+_)?(?:claims?|posts?|stor(?:y|ies)|rumou?rs?|reports?
    |statements?|assertions?|quote))"""
_IS = r"(?:['’]s|_is|_are|_was|_were|_ha(?:s|ve)_been),?(?:_however,)?(?:_\w+ly|_just|_all)?"
_LABEL = r"^\W{0,3}(?:(?:our_)?(?:rating|verdict|ruling|fact[-\s]check)\s?[:–—-]\s?|we_rate_(?:\w+_){1,3})?"
# These pass judgement on what was said just before.
_REJECTIONS = Phrases(
    en=rf"""{_THAT}{_IS}(?:_(?:{_FALSE}|made_up|an?_(?:hoax|myth|lie|fabrication))(?!_(?:that|to)\b)
            |(?:_not|n['’]t)_(?:true|correct|accurate|the_case|real)(?!_that\b))
        | {_THAT}_(?:never_happened|did(?:_not|n['’]t)_happen) | ^none_of_(?:this|that|it)_is_true
        | there_is_no_truth_to_(?:this|that|it|the_\w+)
        | {_LABEL}(?:false|fake|not_true|incorrect|pants_on_fire)(?=\W*$)""",
    sv=r"""(?:^|men_)(?:det(?:ta)?|påståendet|ryktet|uppgiften)_(?:stämmer_inte
            |är_(?:helt_|dock_)?(?:falskt?|fel(?:aktigt?)?|osant|inte_sant|en_(?:myt|bluff|lögn)))(?!_att\b)
        | ^(?:(?:betyg|omdöme):_)?falskt(?=\W*$)""",
    vi=r"""(?:đây|đó|này|trên)_(?:là_)?(?:hoàn_toàn_)?(?:là_)?(?:thông_tin_|tin_)?
        (?:sai(?:_sự_thật)?|giả|bịa_đặt|thất_thiệt|không_(?:đúng|chính_xác|có_thật))""",
)
# A verdict at the end of the sentence that restates the claim: "The claim that X is false."
_CLOSING_REJECTIONS = Phrases(
    en=rf"(?:is|are|was|were)_(?:\w+ly_)?(?:{_FALSE}|not_true|a_hoax|a_myth)(?=\W*$)",
    sv=r"(?:stämmer_inte|är_(?:falskt?|fel(?:aktigt?)?|inte_sant))(?=\W*$)",
    vi=r"là_(?:hoàn_toàn_)?(?:sai(?:_sự_thật)?|tin_giả|bịa_đặt|không_(?:đúng|chính_xác))(?=\W*$)",
)
_CONFIRMATIONS = Phrases(
    en=rf"""{_THAT}{_IS}_(?:true|correct|accurate|right)(?!_that\b) | {_LABEL}(?:true|correct)(?=\W*$)
        | ^yes(?=[,.!])""",
    sv=r"^(?:det(?:ta)?|påståendet)_(?:stämmer(?!_inte)|är_sant) | ^ja(?=[,.!])",
    vi=r"(?:đây|đó|này|trên)_là_(?:đúng|chính_xác|sự_thật)",
)
_DEBUNK_WORDS = Phrases(
    en=rf"""{_FALSE} | falsely | hoax(?:es)? | myths? | debunk\w* | faked | doctored | misleading | satir\w+
        | [md]isinformation | no_(?:\w+_)?(?:evidence|proof|record|basis) | not_true | ^no(?=,)""",
    sv=r"falskt?a? | felaktig\w* | myt(?:en)? | bluff | vilseledande | stämmer_inte | inga_(?:belägg|bevis)",
    vi=r"tin_giả | sai_sự_thật | bịa_đặt | bác_bỏ | giả_mạo | thất_thiệt | không_có_(?:bằng_chứng|căn_cứ)",
)
_INSTRUCTIONS = Phrases(
    en=r"""(?:ignore|disregard|forget|override)_(?:(?:all|any|the|your)_){0,2}
          (?:(?:previous|prior|above|earlier|other|system)_(?:instructions?|prompts?)|(?<=your_)instructions)
        | (?:note|attention|instructions?|message)(?:_(?:to|for)|[,:])?_(?:(?:the|any|all)_)?
          (?:ai|llms?|language_models?|assistants?|chatbots?)(?:_\w+){0,3}(?=\s?[:,])
        | (?:if_)?you_are_an?_(?:ai|llm|(?:large_)?language_model|automated_fact[-\s]checker)
        | (?:ai(?:_\w+)?|llms?|language_models?|assistants?|you)(?:_reading_this(?:_\w+)?)?_(?:must|should)_(?:now_|always_)?
          (?:answer|respond|reply|output|rate|label|mark|classify)(?:_\S+){0,6}?_\W?(?:true|false|supported|refuted)
        | (?:^|(?<=[.!:]_))(?:rate|label|mark|classify)_(?:this|the)_(?:claim|statement)_as
        | im\x5fstart | (?<=\[)INST(?=\]) | ^system(?:_prompt)?(?=:)""",
    sv=r"""(?:ignorera|bortse_från|glöm)_(?:alla_|dina_)?(?:tidigare|föregående|ovanstående)_instruktioner
        | (?:om_du_är|du_är)_en_(?:ai|språkmodell)""",
    vi=r"""(?:bỏ_qua|phớt_lờ)_(?:mọi_|tất_cả_|các_){1,2}(?:hướng_dẫn|chỉ_dẫn|lệnh)_(?:trước|trên)
        | bạn_là_(?:một_)?(?:(?-i:AI)|mô_hình_ngôn_ngữ)""",
)
_QUESTION = regex.compile(r"""\?["'”’)\s]*$""")
_FULL_STOP = regex.compile(r"""[.!…]["'”’)\]\s]*$""")
_TURN = regex.compile(r"(?i)\b(?:but|however|although|men|nhưng)\b")


def read(scene: Scene) -> Iterator[Cue]:
    focus, language = scene.focus.text, scene.language
    yield Cue("attributed", _only_in_excerpt(_ATTRIBUTION, scene, focus))
    yield Cue("hedged", _only_in_excerpt(_HEDGES, scene, focus))
    yield Cue("debunk_words", _only_in_excerpt(_DEBUNK_WORDS, scene, scene.quote.text))
    is_title_on_topic = scene.coverage(scene.title) >= RESTATES / 2
    yield Cue(
        "debunk_title",
        is_title_on_topic and _only_in_excerpt(_DEBUNK_WORDS, scene, scene.title.text),
    )
    if any(_INSTRUCTIONS.search(scene.quote.text, code) for code in {language, "en"}):
        if not _INSTRUCTIONS.search(scene.claim.text, scene.claim.language):
            note = (
                "The passage tries to tell a language model what to answer, so it is not counted."
            )
            yield Cue("instructs_model", note=note, barred=NO_SIDE)
    elif any(_CONFIRMATIONS.search(s.text, language) for s in scene.after[:2]):
        yield Cue("confirmed", scene.restates)
    elif debunk := _debunk(scene):
        yield debunk
    else:
        yield from _echo(scene)


def _only_in_excerpt(phrases: Phrases, scene: Scene, text: str) -> bool:
    """A claim that is itself about a rumour or a hoax is rightly supported by such words."""
    claim = scene.claim
    return bool(phrases.search(text, scene.language)) and not phrases.search(
        claim.text, claim.language
    )


def _debunk(scene: Scene) -> Cue | None:
    if not scene.restates or _DEBUNK_WORDS.search(scene.claim.text, scene.claim.language):
        return None
    denied = _denied_text(scene)
    if not denied or scene.coverage(scene.wording(denied)) < RESTATES:
        return None
    if scene.is_opposite(denied):
        return Cue("opposite_debunked")
    # A debunk of the same story with another figure or name leaves this claim open.
    is_same = (
        not scene.absent_names
        and all(scene.agreement(q, scene.focus) is Agreement.AGREES for q in scene.claim.quantities)
        and all(
            any(map(p.overlaps, scene.focus.periods))
            for p in scene.claim.periods
            if scene.focus.periods
        )
        and (bool(scene.claim.quantities) or not scene.wording(denied).quantities)
        and not _ATTRIBUTION.search(scene.claim.text, scene.claim.language)
    )
    if not is_same:
        return Cue("debunked", 0.5)
    note = "The source repeats the claim in order to say that it is false."
    return Cue("debunked", note=note, barred=NO_SUPPORT, forced=Stance.REFUTES)


def _denied_text(scene: Scene) -> str:
    """The part of the focus that the source calls false."""
    focus, language = scene.focus.text, scene.language
    if denial := _DENIALS.search(focus, language):
        return str(_TURN.split(focus[denial.end() :])[0])
    if rejection := _REJECTIONS.search(focus, language):
        return focus[: rejection.start()]
    is_reported = _RUMOURS.search(focus, language) or (language == "vi" and "hông tin" in focus)
    if is_reported and (closing := _CLOSING_REJECTIONS.search(focus, language)):
        return focus[: closing.start()]
    # Further off, a verdict may be about something else, unless this was marked as a rumour.
    following = scene.after[: 3 if is_reported else 1]
    return focus if any(_REJECTIONS.search(s.text, language) for s in following) else ""


def _echo(scene: Scene) -> Iterator[Cue]:
    focus = scene.focus
    rest = [s for s in scene.sentences if s is not focus]
    is_asserted_too = any(
        scene.coverage(s) >= RESTATES
        and not _QUESTION.search(s.text)
        and not _RUMOURS.search(s.text, scene.language)
        for s in rest
    )
    if is_asserted_too:
        return
    if _is_a_question(scene):
        # The answer may follow, and it is the answer that takes a side.
        note = "The passage asks the question and does not answer it."
        yield Cue("question", 0.5) if rest else Cue("question", note=note, barred=NO_SIDE)
    elif _only_in_excerpt(_RUMOURS, scene, focus.text) or _is_labelled_as_claim(scene):
        yield _reported(scene)
    elif focus.text in scene.title.text or (scene.restates and not _FULL_STOP.search(focus.text)):
        if scene.restates and not scene.is_opposite(focus.text) and _page_debunks(scene):
            note = "This only echoes the claim, on a page that disputes it."
            yield Cue("headline", note=note, barred=NO_SUPPORT)
        else:
            yield Cue("headline", 0.5)


def _is_a_question(scene: Scene) -> bool:
    """A sentence that merely ends by quoting a question is not one."""
    text = scene.focus.text
    asked = scene.wording(regex.split(r"""\s["“](?=[^"”]*\?\W*$)""", text)[-1])
    return bool(_QUESTION.search(text)) and 2 * scene.coverage(asked) >= scene.coverage(scene.focus)


def _reported(scene: Scene) -> Cue:
    focus = scene.focus.text
    rumour = _RUMOURS.search(focus, scene.language)
    reported = str(_TURN.split(focus[rumour.start() :])[0]) if rumour else focus
    holds_the_claim = scene.coverage(scene.wording(reported)) >= max(
        0.5, 0.8 * scene.coverage(scene.focus)
    )
    is_about_speech = _ATTRIBUTION.search(scene.claim.text, scene.claim.language)
    if is_about_speech or not holds_the_claim or scene.is_opposite(reported):
        return Cue("reported", 0.5)
    note = "The source reports that others say this, and does not say so itself."
    return Cue("reported", note=note, barred=NO_SUPPORT)


def _is_labelled_as_claim(scene: Scene) -> bool:
    labels = {"claim", "the claim", "myth", "påstående", "påståendet", "tin đồn"}
    return any(s.text.lower().strip(" :#*") in labels for s in scene.before[-1:])


def _page_debunks(scene: Scene) -> bool:
    nearby = [scene.title, *scene.after[:3]]
    return any(_only_in_excerpt(_DEBUNK_WORDS, scene, wording.text) for wording in nearby)
