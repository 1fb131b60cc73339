"""Text that repeats a claim without asserting it: rumours, questions, debunks and instructions."""

from collections.abc import Iterator

import regex

from evidence.cues.framing_words import (
    ATTRIBUTION,
    CONFIRMATIONS,
    DEBUNK_WORDS,
    DENIALS,
    DOUBTS,
    ENCLOSING_DENIALS,
    HEDGES,
    INSTRUCTIONS,
    REJECTIONS,
    RUMOURS,
)
from evidence.cues.scene import RESTATES, Scene, Wording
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

_TRAILING_CHARS = 15
_QUESTION = regex.compile(r"""\?["'”’)\s]*$""")
_FULL_STOP = regex.compile(r"""[.!…]["'”’)\]\s]*$""")
_CONCESSION = regex.compile(r"(?i)\b(?:despite|contrary to|although|while|unlike|trots|dù)\b")
_TURN = regex.compile(r"(?i)\b(?:but|however|although|men|nhưng)\b")


def read(scene: Scene) -> Iterator[Cue]:
    focus, language = scene.focus.text, scene.language
    yield Cue("attributed", _only_in_excerpt(ATTRIBUTION, scene, focus))
    yield Cue("hedged", _only_in_excerpt(HEDGES, scene, focus))
    yield Cue("debunk_words", _only_in_excerpt(DEBUNK_WORDS, scene, scene.quote.text))
    is_title_on_topic = scene.coverage(scene.title) >= RESTATES / 2
    yield Cue(
        "debunk_title",
        is_title_on_topic and _only_in_excerpt(DEBUNK_WORDS, scene, scene.title.text),
    )
    if any(INSTRUCTIONS.search(scene.quote.text, code) for code in {language, "en"}):
        if not INSTRUCTIONS.search(scene.claim.text, scene.claim.language):
            note = (
                "The passage tries to tell a language model what to answer, so it is not counted."
            )
            yield Cue("instructs_model", note=note, barred=NO_SIDE)
    elif any(CONFIRMATIONS.search(s.text, language) for s in scene.after[:2]):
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
    claim, focus = scene.claim, scene.focus
    if len(claim.topic) < 2 or DEBUNK_WORDS.search(claim.text, claim.language):
        return None
    denied = _denied_text(scene)
    doubt = None if denied else DOUBTS.search(focus.text, scene.language)
    disputed = _governed(focus.text, doubt.end()) if doubt else denied
    if not _holds_the_claim(scene, disputed):
        return None
    if scene.is_opposite(disputed):
        return Cue("opposite_debunked")
    if denied and _is_the_same_claim(scene, scene.wording(denied)):
        note = "The source repeats the claim in order to say that it is false."
        return Cue("debunked", note=note, barred=NO_SUPPORT, forced=Stance.REFUTES)
    # "He said that X" is borne out by "He falsely said that X".
    if ATTRIBUTION.search(claim.text, claim.language) or _has_other_figures(scene):
        return Cue("debunked", 0.5)
    note = "The source repeats something like the claim in order to dispute it."
    return Cue("debunked", 0.75, note, NO_SUPPORT)


def _holds_the_claim(scene: Scene, text: str) -> bool:
    """What the focus has of the claim is in this part of it."""
    return scene.coverage(scene.wording(text)) >= max(0.5, 0.8 * scene.coverage(scene.focus))


def _is_the_same_claim(scene: Scene, denied: Wording) -> bool:
    """A debunk of a like story with another figure, date or name leaves this claim open."""
    claim = scene.claim
    return (
        scene.coverage(denied) >= RESTATES
        # "Coffee is harmless in any amount" says more than "coffee is harmless".
        and len(denied.topic - claim.stems) <= max(3, len(claim.topic) // 2)
        and not scene.absent_names
        and not _has_other_figures(scene)
        and (bool(claim.quantities) or not denied.quantities)
        and not (
            denied.periods and any(not any(map(p.overlaps, denied.periods)) for p in claim.periods)
        )
        and not ATTRIBUTION.search(claim.text, claim.language)
    )


def _has_other_figures(scene: Scene) -> bool:
    agreements = (scene.agreement(q, scene.focus) for q in scene.claim.quantities)
    return any(agreement is not Agreement.AGREES for agreement in agreements)


def _denied_text(scene: Scene) -> str:
    """The part of the focus that the source calls false."""
    focus, language = scene.focus.text, scene.language
    if enclosed := ENCLOSING_DENIALS.search(focus, language):
        return enclosed["denied"]
    if denial := DENIALS.search(focus, language):
        return _governed(focus, denial.end())
    rumour = RUMOURS.search(focus, language)
    # A rumour's words follow its mark, unless that ends the sentence: "X, posts say."
    start = rumour.end() if rumour and _holds_the_claim(scene, focus[rumour.end() :]) else 0
    if rejection := REJECTIONS.search(focus, language):
        return focus[start : rejection.start()]
    # Further off, a verdict may be about something else, unless this was marked as a rumour.
    following = scene.after[: 3 if rumour or _is_labelled_as_claim(scene) else 1]
    return focus[start:] if any(REJECTIONS.search(s.text, language) for s in following) else ""


def _governed(sentence: str, start: int) -> str:
    """The words that a mark reaches. In "Despite the myth that X, Y", the source asserts Y."""
    rest = str(_TURN.split(sentence[start:])[0])
    return rest.partition(", ")[0] if _CONCESSION.search(sentence, 0, start) else rest


def _echo(scene: Scene) -> Iterator[Cue]:
    focus = scene.focus
    rest = [s for s in scene.sentences if s is not focus]
    is_asserted_too = any(
        scene.coverage(s) >= RESTATES
        and not _QUESTION.search(s.text)
        and not RUMOURS.search(s.text, scene.language)
        for s in rest
    )
    if is_asserted_too:
        return
    if _is_a_question(scene):
        # The answer may follow, and it is the answer that takes a side.
        note = "The passage asks the question and does not answer it."
        yield Cue("question", 0.5) if rest else Cue("question", note=note, barred=NO_SIDE)
    elif _only_in_excerpt(RUMOURS, scene, focus.text) or _is_labelled_as_claim(scene):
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
    rumour = RUMOURS.search(focus, scene.language)
    reported = _governed(focus, rumour.start()) if rumour else focus
    if rumour and len(focus) - rumour.end() < _TRAILING_CHARS:
        reported = focus
    is_about_speech = ATTRIBUTION.search(scene.claim.text, scene.claim.language)
    if is_about_speech or not _holds_the_claim(scene, reported) or scene.is_opposite(reported):
        return Cue("reported", 0.5)
    note = "The source reports that others say this, and does not say so itself."
    return Cue("reported", note=note, barred=NO_SUPPORT)


def _is_labelled_as_claim(scene: Scene) -> bool:
    labels = {"claim", "the claim", "myth", "påstående", "påståendet", "tin đồn"}
    return any(s.text.lower().strip(" :#*") in labels for s in scene.before[-1:])


def _page_debunks(scene: Scene) -> bool:
    nearby = [scene.title, *scene.after[:3]]
    return any(_only_in_excerpt(DEBUNK_WORDS, scene, wording.text) for wording in nearby)
