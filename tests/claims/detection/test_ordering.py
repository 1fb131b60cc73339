from datetime import date

import pytest

from claims.detection import ClaimType, DetectedClaim
from claims.detection.kinds import type_of
from claims.detection.ordering import by_priority, merge_repeats


def claim(text="A claim.", *, start=0, type=ClaimType.FACT, score=0.9):
    return DetectedClaim(text, start, start + len(text), text, "", "", type, score)


@pytest.mark.parametrize(
    ("text", "language", "kind"),
    [
        ("Unemployment fell to 4% in 2023.", "en", "statistical"),
        ("Vaccines cause autism.", "en", "scientific"),
        ("Russia is the largest country.", "en", "definitive"),
        ("The law took effect in March 2023.", "en", "temporal"),
        ("The Berlin Wall fell in 1989.", "en", "historical"),
        ('The mayor said, "We have 40 new buses."', "en", "quotation"),
        ("The firm makes bicycles.", "en", "fact"),
        ("Arbetslösheten är 8 procent.", "sv", "statistical"),
        ("Nguyễn Du sinh năm 1766.", "vi", "historical"),
    ],
)
def test_each_type(text, language, kind):
    assert type_of(text, language, date(2024, 6, 1)) == kind


def test_between_like_scores_the_type_decides():
    claims = [claim(type=kind, score=0.8 + rank / 500) for rank, kind in enumerate(ClaimType)]
    assert [each.type for each in by_priority(claims[::-1])] == list(ClaimType)


def test_a_clearly_higher_score_beats_any_type():
    strong, weak = claim(score=0.95), claim(type=ClaimType.STATISTICAL, score=0.6)
    assert by_priority([weak, strong]) == [strong, weak]


def test_a_repeat_is_merged_into_the_first_and_its_place_kept():
    first = claim("Unemployment fell to 4% in 2023.", score=0.7)
    again = claim("In 2023, unemployment fell to 4 percent!", start=100, score=0.8)
    [merged] = merge_repeats([first, again], "en")
    assert (merged.text, merged.score, merged.repeats) == (first.text, 0.8, ((100, again.end),))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Exports rose 4%.", "Imports rose 4%."),
        ("Exports rose 4.5%.", "Exports rose 45%."),
        ("It was -5 degrees.", "It was 5 degrees."),
        ("Exports rose in 2022.", "Exports rose in 2023."),
        ("Exports rose before 2022.", "Exports rose after 2022."),
        ("Spain beat Italy.", "Italy beat Spain."),
        ("The drug works.", "The drug never works."),
    ],
)
def test_claims_that_differ_are_kept_apart(one, other):
    assert len(merge_repeats([claim(one), claim(other, start=50)], "en")) == 2
