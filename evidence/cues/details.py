"""Whether the excerpt has the claim's words, names and numbers."""

from collections.abc import Iterator

import regex

from evidence.cues.scene import RESTATES, Scene, Wording
from evidence.cues.types import NO_REFUTATION, NO_SIDE, NO_SUPPORT, Cue
from verifact.nlp.differences import negation_between
from verifact.nlp.entities import missing_names
from verifact.nlp.keywords import stems
from verifact.nlp.negation import find_direction
from verifact.nlp.quantities import Agreement, Bound, Quantity, compare_quantities
from verifact.nlp.units import ORDINAL

FEATURES = (
    "words_in_sentence",
    "words_in_passage",
    "words_in_context",
    "negation_differs",
    "direction_agrees",
    "direction_differs",
    "names_found",
    "names_absent",
    "name_replaced",
    "other_subject",
    "numbers_agree",
    "numbers_differ",
    "numbers_absent",
    "number_conflict",
    "number_restated",
)

# A sentence with this share of the claim's other words gives its figure for the same thing.
_SAME_SUBJECT = 0.75


def read(scene: Scene) -> Iterator[Cue]:
    claim, focus = scene.claim, scene.focus
    yield Cue("words_in_sentence", scene.coverage(focus))
    yield Cue("words_in_passage", scene.coverage(scene.quote))
    yield Cue("words_in_context", scene.coverage(scene.wording(scene.surroundings)))
    if scene.is_same_language:
        yield Cue(
            "negation_differs", bool(negation_between(claim.text, focus.text, claim.language))
        )
    claimed, found = (find_direction(w.text, w.language) for w in (claim, focus))
    if claimed and found:
        yield Cue("direction_agrees" if claimed[0] == found[0] else "direction_differs")
    yield from _names(scene)
    yield from _numbers(scene)


def _names(scene: Scene) -> Iterator[Cue]:
    claim = scene.claim
    if not claim.names:
        return
    absent = scene.absent_names
    yield Cue("names_found", 1 - len(absent) / len(claim.names))
    yield Cue("names_absent", sum(name.is_certain for name in absent) / len(claim.names))
    if not absent:
        return
    others = missing_names(scene.focus.text, f"{claim.text}\n{scene.title.text}", scene.language)
    if len(absent) < len(claim.names):
        yield Cue("name_replaced", scene.coverage(scene.focus) if others else 0.0)
    elif others and _has_another_subject(scene):
        # "Edison invented the telephone" is refuted by "Bell did". With details of its own that
        # are all missing too, the claim is simply about something else.
        has_details = len(claim.names) > 1 or bool(claim.periods or claim.quantities)
        note = f"The passage is about {scene.focus.names[0].text}, not {absent[0].text}."
        yield Cue("other_subject", note=note, barred=NO_SIDE if has_details else NO_SUPPORT)
    elif others and any(name.is_certain for name in absent):
        yield Cue("other_subject", 0.5)


def _has_another_subject(scene: Scene) -> bool:
    """Both open with a name, the names share no word, and much the same is said of them."""
    claim, focus = scene.claim, scene.focus
    if not scene.is_same_language or not all(_opens_with_a_name(w) for w in (claim, focus)):
        return False
    named = stems(" ".join(name.text for name in claim.names), claim.language)
    if named & scene.wording(scene.surroundings).stems:
        return False
    said = claim.topic - named
    is_certain = any(name.is_certain for name in claim.names)
    return is_certain and bool(said) and len(said & focus.stems) >= RESTATES * len(said)


def _opens_with_a_name(wording: Wording) -> bool:
    return bool(wording.names) and wording.text[: wording.names[0].start].count(" ") <= 1


def _numbers(scene: Scene) -> Iterator[Cue]:
    claimed = scene.claim.quantities
    if not claimed:
        return
    agreements = [scene.agreement(quantity, scene.quote) for quantity in claimed]
    yield Cue("numbers_agree", agreements.count(Agreement.AGREES) / len(claimed))
    yield Cue("numbers_differ", agreements.count(Agreement.DIFFERS) / len(claimed))
    yield Cue("numbers_absent", agreements.count(Agreement.UNRELATED) / len(claimed))
    if scene.coverage(scene.wording(f"{scene.title.text}\n{scene.focus.text}")) < _SAME_SUBJECT:
        return
    if scene.absent_names or scene.is_opposite(scene.focus.text):
        return
    for quantity, agreement in zip(claimed, agreements, strict=True):
        rivals = _matches(scene, quantity, Agreement.DIFFERS)
        if agreement is Agreement.DIFFERS and len(rivals) == 1 and quantity.unit != ORDINAL:
            note = f"The source gives {rivals[0].text} where the claim has {quantity.text}."
            yield Cue("number_conflict", note=note, barred=NO_SUPPORT)
            return
    yield from _restated(scene)


def _restated(scene: Scene) -> Iterator[Cue]:
    """The same figures, rounded or in other units, which a model reads as a contradiction."""
    pairs = [(q, _matches(scene, q, Agreement.AGREES)) for q in scene.claim.quantities]
    if not all(found for _, found in pairs):
        return
    restated = [(q, found[0]) for q, found in pairs if all(q.value != f.value for f in found)]
    if not restated:
        return
    is_all_else_the_same = (
        scene.coverage(scene.focus) == 1
        and len(scene.focus.quantities) == len(pairs)
        and all(any(map(period.overlaps, scene.focus.periods)) for period in scene.claim.periods)
    )
    if is_all_else_the_same and all(_is_plainly_rounded(*pair) for pair in restated):
        note = f"As a value, {restated[0][1].text} agrees with the claim's {restated[0][0].text}."
        yield Cue("number_restated", note=note, barred=NO_REFUTATION)
    else:
        yield Cue("number_restated", 0.5)


def _is_plainly_rounded(claimed: Quantity, found: Quantity) -> bool:
    """With "about", a scale word or another unit. A bare 700 against 714 is for the model."""
    spellings = [regex.findall(r"\p{L}+", quantity.text) for quantity in (claimed, found)]
    is_a_point = found.bound is Bound.EXACT and claimed.bound in {Bound.EXACT, Bound.ABOUT}
    return is_a_point and spellings[0] != spellings[1]


def _matches(scene: Scene, claimed: Quantity, agreement: Agreement) -> list[Quantity]:
    return [q for q in scene.focus.quantities if compare_quantities(claimed, q) is agreement]
